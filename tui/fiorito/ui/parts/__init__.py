"""What every feature is built from: the base screen, dialogs, the footer and the status bar."""
