host: example.com
