"""The ferrule-gen command: its options, and the files that it writes."""
