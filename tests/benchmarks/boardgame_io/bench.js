// Load generator: speaks boardgame.io's socket protocol directly, with lobby credentials, 4 WebSockets a table.
// It runs in waves: set up the tables (untimed), play `moves` moves on each (timed), tear down (untimed).
// Latency = move emitted -> the last of the table's 4 sockets has the update.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const assert = require("node:assert");
const { io } = require("socket.io-client");
const pg = require("pg");
const { playable } = require("./game");
const SECS = +(process.env.SECS || 4);
const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const round = (x, d = 2) => +x.toFixed(d);
const SCENARIOS = {
  // think = mean pause before each move, ms (uniform 0.5x..1.5x); 0 = closed loop
  "mem-1": { store: "mem", tables: 1, moves: 50, think: 0 },
  "mem-50": { store: "mem", tables: 50, moves: 50, think: 0 },
  "mem-1-paced": { store: "mem", tables: 1, moves: 50, think: 20 },
  "mem-50-paced": { store: "mem", tables: 50, moves: 20, think: 500 },
  "pg-1": { store: "pg", tables: 1, moves: 50, think: 0 },
  "pg-50": { store: "pg", tables: 50, moves: 50, think: 0 },
  "pg-1-paced": { store: "pg", tables: 1, moves: 50, think: 20 },
  "pg-50-paced": { store: "pg", tables: 50, moves: 20, think: 500 },
  "pg-1-long": { store: "pg", tables: 1, moves: 500, think: 0 },
};

async function startServer(store) {
  const child = spawn(
    "taskset",
    ["-c", process.env.SERVER_CPU || "0", process.execPath, `${__dirname}/server.js`, store],
    {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      env: { ...process.env, NODE_ENV: "production", FLATFILE_DIR: "" },
    },
  );
  const [{ address, port }] = await once(child, "message");
  assert.equal(address, "127.0.0.1");
  return {
    url: `http://127.0.0.1:${port}`,
    usage: async () => {
      child.send("usage");
      return (await once(child, "message"))[0];
    },
    stop: async () => {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
const post = async (url, body) =>
  (
    await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) })
  ).json();

let wireBytes = 0;
async function connect(srv, t, seat) {
  const s = io(`${srv.url}/uno`, { transports: ["websocket"], forceNew: true, reconnection: false });
  s.io.engine.on("packet", (p) => {
    wireBytes += p.data?.length || 0;
  });
  s.on("update", (_, state) => {
    t.views[seat] = state;
    if (--t.waiting === 0) t.done();
  });
  s.emit("sync", t.id, String(seat), t.creds[seat], 4);
  const connected = new Promise((r) => s.once("matchData", r));
  t.sync = await new Promise((r) => s.once("sync", (_, info) => r(info)));
  await connected;
  t.views[seat] = t.sync.state;
  t.socks[seat] = s;
}
async function openTable(srv) {
  const { matchID } = await post(`${srv.url}/games/uno/create`, { numPlayers: 4 });
  const t = { id: matchID, creds: [], socks: [], views: [] };
  for (let i = 0; i < 4; i++)
    t.creds[i] = (
      await post(`${srv.url}/games/uno/${t.id}/join`, { playerID: String(i), playerName: `p${i}` })
    ).playerCredentials;
  for (let i = 0; i < 4; i++) await connect(srv, t, i);
  return t;
}
async function move(t) {
  const playerID = t.views[0].ctx.currentPlayer,
    { G, _stateID } = t.views[playerID];
  const legal = G.hand.filter((c) => playable(c, G.top, G.color)),
    pick = (a) => a[Math.floor(Math.random() * a.length)];
  const [type, args] = legal.length ? ["play", [pick(legal), pick("rgby")]] : ["draw", []];
  const t0 = performance.now();
  await new Promise((done) => {
    Object.assign(t, { waiting: 4, done });
    t.socks[playerID].emit(
      "update",
      { type: "MAKE_MOVE", payload: { type, args, playerID, credentials: t.creds[playerID] } },
      _stateID,
      t.id,
      playerID,
    );
  });
  const ms = performance.now() - t0;
  for (const v of t.views) assert(v._stateID === _stateID + 1 && !v.G.hands && !v.G.deck);
  return ms;
}

function pgCpu() {
  // postmaster, its live children and its reaped children; ms
  const pid = fs.readFileSync(`${process.env.PGDATA}/postmaster.pid`, "utf8").split("\n")[0];
  let ticks = 0;
  for (const p of fs.readdirSync("/proc").filter((x) => /^\d+$/.test(x))) {
    try {
      const f = fs.readFileSync(`/proc/${p}/stat`, "utf8").split(") ")[1].split(" ");
      if (p === pid || f[1] === pid) ticks += +f[11] + +f[12] + +f[13] + +f[14];
    } catch {
      /* the process ended meanwhile */
    }
  }
  return ticks * 10;
}
function machineCpu() {
  const f = fs.readFileSync("/proc/stat", "utf8").split("\n")[0].split(/\s+/).slice(1).map(Number);
  return (f[0] + f[1] + f[2] + f[5] + f[6]) * 10;
}
async function snapshot(srv, sql) {
  const u = process.cpuUsage(),
    s = { server: (await srv.usage()).cpu, client: (u.user + u.system) / 1000, machine: machineCpu(), wire: wireBytes };
  if (sql)
    Object.assign(s, {
      pg: pgCpu(),
      wal: +(await sql.query("select pg_current_wal_insert_lsn() - '0/0' as n")).rows[0].n,
    });
  return s;
}
async function wave(srv, sql, { tables, moves, think }, acc) {
  const ts = await Promise.all(Array.from({ length: tables }, () => openTable(srv)));
  const a = await snapshot(srv, sql),
    t0 = performance.now();
  await Promise.all(
    ts.map(async (t) => {
      for (let i = 0; i < moves; i++) {
        if (think) await sleep(think * (0.5 + Math.random()));
        acc.lat.push(await move(t));
      }
    }),
  );
  const ids = ts.map((t) => t.id);
  // The clock stops only when the last move is stored too.
  while (
    sql &&
    (await sql.query(`select 1 from "Games" where id = any($1) and (state->>'_stateID')::int < $2`, [ids, moves]))
      .rowCount
  )
    await sleep(1);
  acc.wall += performance.now() - t0;
  const b = await snapshot(srv, sql);
  for (const k in a) acc[k] = (acc[k] || 0) + b[k] - a[k];
  acc.ids = ids;
  for (const t of ts) for (const s of t.socks) s.close();
  await sleep(10);
}
async function scenario(name, db) {
  const cfg = SCENARIOS[name],
    sql = cfg.store === "pg" ? db : null;
  if (sql) {
    await sql.query('drop table if exists "Games"');
    await sql.query("checkpoint");
  }
  const srv = await startServer(cfg.store);
  await wave(srv, sql, { tables: 10, moves: sql ? 100 : 300, think: 0 }, { lat: [], wall: 0 }); // JIT warm-up
  const acc = { lat: [], wall: 0 };
  for (let w = 0; w < 300 && acc.wall < SECS * 1000; w++) await wave(srv, sql, cfg, acc);
  const n = acc.lat.length,
    q = (p) => round(acc.lat[Math.min(n - 1, Math.floor(n * p))]);
  acc.lat.sort((x, y) => x - y);
  const out = {
    name,
    n,
    wall_s: round(acc.wall / 1000),
    moves_s: round((n / acc.wall) * 1000, 0),
    p50_ms: q(0.5),
    p99_ms: q(0.99),
    server_cpu_ms: round(acc.server / n),
    client_cpu_ms: round(acc.client / n),
    wire_B: round(acc.wire / n, 0),
    other_cores: round((acc.machine - acc.server - acc.client - (acc.pg || 0)) / acc.wall),
    rss_MB: round((await srv.usage()).rss / 1e6, 0),
  };
  if (sql) {
    const [r] = (
      await sql.query(
        `select avg(length(log::text)) log, avg(length(state::text)) state, avg(pg_column_size(log)) zlog,
      avg(pg_column_size(log) + pg_column_size(state) + pg_column_size("initialState") + pg_column_size(players)) zrow
      from "Games" where id = any($1)`,
        [acc.ids],
      )
    ).rows;
    Object.assign(out, {
      pg_cpu_ms: round(acc.pg / n),
      wal_B: round(acc.wal / n, 0),
      log_json_B: round(r.log / cfg.moves, 0),
      log_disk_B: round(r.zlog / cfg.moves, 0),
      row_disk_B: round(r.zrow / cfg.moves, 0),
      state_json_total_B: round(+r.state, 0),
    });
  }
  await srv.stop();
  return out;
}
// Stall the write with a row lock, make a move, see whether clients hear of it, crash our server, restart, resync.
async function durability(sql) {
  let srv = await startServer("pg");
  const t = await openTable(srv);
  for (let i = 0; i < 5; i++) await move(t);
  await sleep(200);
  await sql.query("begin");
  await sql.query('select 1 from "Games" where id = $1 for update', [t.id]);
  const told = await Promise.race([move(t).then(() => true), sleep(2000).then(() => false)]);
  const clientsSaw = t.views.map((v) => v._stateID);
  await srv.stop();
  await sql.query("rollback");
  srv = await startServer("pg");
  await connect(srv, t, 0);
  const G0 = t.sync.initialState.G;
  await srv.stop();
  return {
    name: "durability",
    told_while_write_blocked: told,
    clients_saw_stateID: clientsSaw,
    stateID_after_restart: t.views[0]._stateID,
    sync_initialState_shows: { hands: G0.hands?.map((h) => h.length), deck: G0.deck?.length },
  };
}
(async () => {
  setTimeout(() => {
    console.error("timed out");
    process.exit(1);
  }, 480e3).unref();
  const sql = new pg.Client(process.env.PGURL);
  await sql.connect();
  const names = process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(SCENARIOS), "durability"];
  for (const name of names)
    console.log(JSON.stringify(await (name === "durability" ? durability(sql) : scenario(name, sql))));
  process.exit(0);
})().catch((e) => {
  console.error(e);
  process.exit(1);
});
