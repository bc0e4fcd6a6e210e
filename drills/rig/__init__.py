"""What drills share: finding programs, running them for the length of a drill, and saying whether it held."""
