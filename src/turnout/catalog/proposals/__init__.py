"""What `turnout init` reads from an OpenAPI file beyond its operations, and proposes as a configuration."""
