# The least that `toolcharter gateway --forward-auth` needs beside a proxy: who may call.
agents:
  - name: payments-agent
    key: { env: PAYMENTS_AGENT_KEY }
    scopes: ["transfers:write"]
