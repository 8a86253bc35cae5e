// A few quiet tones.
/* exported sound */

/** Each note is its first and last pitch in hertz, and its length in seconds. @type {Record<string, number[][]>} */
const TUNES = {
  step: [[170, 110, 0.07]],
  press: [[520, 520, 0.05], [700, 700, 0.08]],
  refuse: [[150, 140, 0.06], [150, 120, 0.09]],
  fell: [[330, 70, 0.5]],
  won: [[523, 523, 0.11], [659, 659, 0.11], [784, 784, 0.3]],
};

/** A browser allows it only once the player has done something. @type {AudioContext | undefined} */
let audio;

/** iOS counts only a tap as leave to make a sound, and not a swipe. */
function wakeAudio() {
  if (store.get("muted") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
for (const type of ["pointerup", "keydown"]) addEventListener(type, wakeAudio, { capture: true });

/** It is dropped while audio is suspended, or all that had queued up would sound at once. @param {string} tune */
function sound(tune) {
  if (store.get("muted") || audio?.state !== "running") return;
  let time = audio.currentTime;
  for (const [first, last, seconds] of TUNES[tune]) {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.setValueAtTime(first, time);
    tone.frequency.exponentialRampToValueAtTime(last, time + seconds);
    volume.gain.setValueAtTime(0.07, time);
    volume.gain.exponentialRampToValueAtTime(0.002, time + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(time);
    tone.stop((time += seconds));
  }
}
