"""What leans on Limnoria itself: permissions, command names, timers, translations and HTTP."""
