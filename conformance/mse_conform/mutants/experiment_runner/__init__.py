"""Changed experiment runners, monitors and labs."""
