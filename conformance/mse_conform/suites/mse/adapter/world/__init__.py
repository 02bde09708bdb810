"""An adapter's neighbours, as the steps of a case drive them."""
