"""The `demo` command. It stands above every other app, so that it can fill them all."""
