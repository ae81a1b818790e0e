"""Files and settings, shared by the command line and the server so that the two agree."""
