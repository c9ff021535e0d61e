"""S3 servers for tests and benchmarks. All of them listen on 127.0.0.1, and take made-up credentials."""
