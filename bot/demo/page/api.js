// Requests to the demo's server, each made as one of the people at the table.

const UNREACHABLE = "The demo is not answering. Start it again, and open the address that it prints.";

export const fileAddress = (viewer, file) => `/as/${viewer}/files/${file.id}`;

/** The server's answer, or `{ mistake }` with the reason why there is none. */
export async function request(viewer, action, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`/as/${viewer}/${action}`, body ? post : {});
    return response.ok ? await response.json() : { mistake: `The demo could not do that (${response.statusText}).` };
  } catch {
    return { mistake: UNREACHABLE };
  }
}

export function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
