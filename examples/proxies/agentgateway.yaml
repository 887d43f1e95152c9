# NOT RUN: written for agentgateway's HTTP authorization hook, and never tried with the program.
# Run beside it: toolcharter gateway --forward-auth --manifest bank --port 3001 --config gateway.yaml
mcp:
  port: 8080
  targets:
    - name: bank
      mcp:
        host: http://127.0.0.1:8001/mcp
  policies:
    extAuthz:
      host: 127.0.0.1:3001
      protocol:
        http:
          path: '"/check"'
      # Add an mcp-param-* header for each x-mcp-header in your contracts.
      includeRequestHeaders:
        [authorization, content-type, origin, mcp-protocol-version, mcp-method, mcp-name]
      includeRequestBody:
        maxRequestBytes: 4194304
