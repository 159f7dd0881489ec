// A yardstick: boardgame.io holding our saves, with a move that does next to nothing.
// node server.js DESCRIPTOR [FOLDER] listens on that open socket. With a folder it uses the file store.
const { FlatFile, Server } = require("boardgame.io/server");

const [descriptor, dir] = process.argv.slice(2);

const game = {
  name: "bench",
  setup: (_, save) => ({ save, moves: 0 }),
  moves: {
    act: ({ G }) => {
      G.moves += 1;
    },
  },
  // Or every move would add a copy of the save to what is stored.
  disableUndo: true,
  // Answering with patches, as our server does, is also the cheaper of its two ways.
  deltaState: true,
};

Server({ games: [game], origins: [], db: dir && new FlatFile({ dir }) }).run({ port: { fd: Number(descriptor) } });
