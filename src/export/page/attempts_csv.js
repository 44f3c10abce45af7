// Attempts as the file that `levelmill calibrate` reads.

/** Quoted, and with an apostrophe before whatever a spreadsheet would take for a formula. @param {string} text */
function csvText(text) {
  return `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** @type {Record<string, (attempt: Attempt) => string | number>} */
const COLUMNS = {
  player: ({ player }) => csvText(player),
  level_id: ({ id }) => id,
  solved: ({ solved }) => Number(solved),
  moves: ({ moves }) => moves,
  seconds: ({ seconds }) => seconds.toFixed(1),
  hints: ({ hints }) => hints,
  attempt_uid: ({ uid }) => uid,
  revision: ({ revision }) => revision,
};

/** @param {Attempt[]} attempts */
export function attemptsCsv(attempts) {
  const rows = attempts.map((attempt) => Object.values(COLUMNS).map((cell) => cell(attempt)));
  // The byte order mark makes Excel read names as UTF-8.
  return `\uFEFF${[Object.keys(COLUMNS), ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}
