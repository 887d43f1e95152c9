/** The status with which /check marks a denial whose body is an isError result. */
const RELAY_AS_RESULT = 422;

function check(request) {
  // A 2025 client opens a stream with GET and ends its session with DELETE. Neither holds a call.
  if (request.method === "GET" || request.method === "DELETE") {
    request.internalRedirect("@server");
    return;
  }
  request.subrequest("/toolcharter-check", { method: request.method }, (verdict) => {
    if (verdict.status === 200) request.internalRedirect("@server");
    else relay(request, verdict);
  });
}

function relay(request, denial) {
  request.status = denial.status === RELAY_AS_RESULT ? 200 : denial.status;
  request.headersOut["Content-Type"] = denial.headersOut["Content-Type"];
  if (denial.status === 401) {
    request.headersOut["WWW-Authenticate"] = denial.headersOut["WWW-Authenticate"];
  }
  request.sendHeader();
  request.send(denial.responseText);
  request.finish();
}

export default { check };
