"""The `gameroom` command. It runs Limnoria as another process and never imports it."""
