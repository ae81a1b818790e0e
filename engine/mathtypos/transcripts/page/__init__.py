"""The self-contained page of `--html`."""
