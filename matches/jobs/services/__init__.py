"""Starting, running and waiting for jobs, their files, and signs of life from workers."""
