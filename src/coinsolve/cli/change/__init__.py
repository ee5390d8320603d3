"""The commands of Change Change."""
