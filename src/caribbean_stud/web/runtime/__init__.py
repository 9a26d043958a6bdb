"""What keeps a server going: its queue of actions, sockets, heartbeat and workers."""
