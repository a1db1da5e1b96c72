"""The MCP server behind `typewriter mcp`. It needs the extra `mcp`."""
