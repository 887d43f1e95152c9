# Traefik's dynamic configuration, for its file provider. Each POST is checked before it goes on.
# Run beside it: toolcharter gateway --forward-auth --manifest bank --port 3001 --config gateway.yaml
http:
  routers:
    mcp:
      rule: Path(`/mcp`) && Method(`POST`)
      middlewares: [toolcharter]
      service: server
    # A 2025 client opens a stream with GET and ends its session with DELETE. Neither holds a call.
    mcp-session:
      rule: Path(`/mcp`) && (Method(`GET`) || Method(`DELETE`))
      service: server

  middlewares:
    toolcharter:
      forwardAuth:
        address: http://127.0.0.1:3001/check
        forwardBody: true
        preserveRequestMethod: true
        maxBodySize: 4194304

  services:
    server:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8001
