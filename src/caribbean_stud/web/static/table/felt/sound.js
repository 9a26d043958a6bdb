// Sounds, synthesised: [frequency, start, length] for each note.
const TUNES = {
  card: [[190, 0, 0.05]],
  chip: [
    [2300, 0, 0.03],
    [2900, 0.04, 0.04],
  ],
  win: [523, 659, 784].map((note, beat) => [note, beat * 0.09, 0.3]),
  jackpot: [523, 659, 784, 1047, 784, 1047, 1319].map((note, beat) => [note, beat * 0.12, 0.45]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function play(name) {
  if (navigator.userActivation?.hasBeenActive === false) return; // Browsers refuse until the first touch.
  audio ??= new AudioContext();
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
