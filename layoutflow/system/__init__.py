"""What any part may need of the machine: files, threads and arrays. Nothing here knows of layouts."""
