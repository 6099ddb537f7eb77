"""What runs in a worker process. The parent never imports CuPy: once it has started CUDA, it cannot recover."""
