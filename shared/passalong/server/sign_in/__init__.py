"""Browser sign-in. The server is a client of the identity provider, and an OAuth server to `passalong login`."""
