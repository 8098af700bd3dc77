// One boardgame.io process on an ephemeral loopback port. Reports its CPU time to the parent over IPC.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { game } = require("./game");
const db = process.argv[2] === "pg" ? new PostgresStore(process.env.PGURL, { logging: false }) : undefined;
Server({ games: [game], db, origins: ["http://127.0.0.1"] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => process.send(appServer.address()));
process.on("message", () => {
  const u = process.cpuUsage();
  process.send({ cpu: (u.user + u.system) / 1000, rss: process.memoryUsage.rss() });
});
process.on("disconnect", () => process.exit());
