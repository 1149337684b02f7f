"""Reading the settings: the environment, the folders, and what is logged."""
