"""The networks, their folders on disk, and the runtimes that execute them."""
