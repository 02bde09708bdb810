"""`python -m mse_ref`, and the script that `MSE_LEARN_CLI` names."""

import sys

if __name__ == "__main__":
    if not __package__ and not sys.flags.safe_path:
        del sys.path[0]  # Run as a script, the package's own folder would offer `core` and `spec` as top-level names.
    from mse_ref.cli import main

    sys.exit(main())
