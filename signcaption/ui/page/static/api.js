// Requests to the agent. docs/control-api.md describes every route.

const token = new URLSearchParams(location.search).get("token");

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(route, options = {}) {
  const response = await fetch(route, { ...options, headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
  return response;
}

export async function get(route) {
  return (await request(route)).json();
}

export async function post(route, fields = {}, options = {}) {
  return (await request(route, { ...options, method: "POST", body: JSON.stringify(fields) })).json();
}
