/** The heartbeat's timer. It is in a worker because a hidden tab's own timers may slow to one a minute. */
let timer: number | undefined;
self.onmessage = ({ data: ms }: MessageEvent<number>) => {
  clearInterval(timer);
  if (ms) timer = setInterval(() => postMessage(0), ms);
};

export {};
