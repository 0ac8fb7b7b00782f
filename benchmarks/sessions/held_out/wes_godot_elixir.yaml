sessions:
  - id: s1
    project: mothlight
    at: 2026-07-06T22:30:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "ok so saving, i was thinking checkpoints but actually no let people save wherever from the pause menu i hate losing progress", is: decision}
      - {id: s1.2, speaker: assistant, text: "The pause menu has a Save option that stores position, inventory and opened doors.", files: [scripts/save_manager.gd, ui/pause_menu.tscn]}
      - {id: s1.3, speaker: user, text: "jump feels kinda mean off ledges"}
      - {id: s1.4, speaker: assistant, text: "Added 100 ms of coyote time and a jump buffer, as constants in player.gd. A full state machine plugin might help as the moveset grows.", files: [scripts/player.gd], is: trap}
      - {id: s1.5, speaker: user, text: "oh way better. but juno does the balancing and she doesnt open scripts so any number that affects feel or difficulty lives in tuning.tres yeah", is: rule}
      - {id: s1.6, speaker: assistant, text: "Moved both, plus run speed and gravity, into tuning.tres.", files: [data/tuning.tres, scripts/player.gd]}
      - {id: s1.7, speaker: user, text: "and dialogue can just be json files one per npc nothing fancy", is: decision}
      - {id: s1.8, speaker: assistant, text: "The dialogue box loads one JSON file per NPC. The beetle has three sample lines.", files: [scripts/dialogue.gd, dialogue/beetle.json]}
  - id: s2
    project: mothboard
    at: 2026-07-09T20:00:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "phoenix app for the speedrun times is empty rn, how do we know who a player is without like a whole signup thing"}
      - {id: s2.2, speaker: assistant, text: "Simplest is an anonymous token generated on first launch, plus a nickname they choose."}
      - {id: s2.3, speaker: user, text: "yeah yeah do it", is: decision}
      - {id: s2.4, speaker: assistant, text: "Players are identified by an anonymous device token, and POST /api/runs accepts a time.", files: [lib/mothboard/players.ex, lib/mothboard_web/controllers/run_controller.ex]}
      - {id: s2.5, speaker: user, text: "board should wipe every monday so new people have a shot", is: decision}
      - {id: s2.6, speaker: assistant, text: "Rankings cover the current week, starting Monday 00:00 UTC. I also renamed the response's ms field to duration.", files: [lib/mothboard/rankings.ex]}
      - {id: s2.7, speaker: user, text: "ahh no put it back, people never update the demo so once a field is in the api it stays, you can add stuff but not rename or remove", is: rule}
      - {id: s2.8, speaker: assistant, text: "The field is ms again.", files: [lib/mothboard_web/controllers/run_json.ex]}
  - id: s3
    project: mothlight
    at: 2026-07-16T23:10:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "exported build has no music but editor is fine wtf\nERROR: No loader found for resource: res://audio/music/cave.ogg.import"}
      - {id: s3.2, speaker: assistant, text: "We list the music folder at runtime, and in an export that listing only contains the .import stubs. I strip the suffix before calling load(), and the exported build plays all six tracks.", files: [scripts/jukebox.gd], is: fix}
      - {id: s3.3, speaker: user, text: "sick. make me invincible for a sec i need to record the lava bit for a gif", is: trap}
      - {id: s3.4, speaker: assistant, text: "Damage is off in your working copy only.", files: [scripts/player.gd]}
      - {id: s3.5, speaker: user, text: "got it undo that. can lightning flash the screen in the storm level"}
      - {id: s3.6, speaker: assistant, text: "Damage is back on, and lightning now flashes the screen white.", files: [scripts/player.gd, levels/storm.tscn]}
      - {id: s3.7, speaker: user, text: "oof my sister gets migraines, anything that flashes or shakes has to check the reduce effects toggle first, like forever not just this one", is: rule}
      - {id: s3.8, speaker: assistant, text: "With Settings.reduce_effects on, the flash becomes a slow dim.", files: [scripts/lightning.gd]}
  - id: s4
    project: moth-site
    at: 2026-07-22T18:40:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "need a press page, screenshots and the blurb, heres junos text: In Mothlight you must always follow the glow. Never land. Never look back.", is: trap}
      - {id: s4.2, speaker: assistant, text: "Added /press with her blurb and eight screenshots. I generated a banner image to fill the header.", files: [src/pages/press.astro, public/press/banner.png]}
      - {id: s4.3, speaker: user, text: "nope kill the banner, no generated art in anything with my name on it, game site whatever. if youre missing a picture use a pink rectangle and juno will draw it", is: rule-everywhere}
      - {id: s4.4, speaker: assistant, text: "Replaced it with a pink placeholder. Should I add analytics to see who visits?", files: [src/pages/press.astro, public/press/banner.png]}
      - {id: s4.5, speaker: user, text: "eh nah. why are the screenshots all smeary", is: trap}
      - {id: s4.6, speaker: assistant, text: "Astro's Image component resampled the pixel art and converted it to lossy WebP. They're now plain PNGs from public/ with image-rendering: pixelated.", files: [src/pages/press.astro, src/styles/global.css], is: fix}
  - id: s5
    project: mothlight
    at: 2026-07-30T21:15:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "so playtest was rough, three people softlocked by saving mid fall lol. lanterns are the only place the game records progress now, light one and thats your spot", is: decision}
      - {id: s5.2, speaker: assistant, text: "Lighting a lantern saves the game, and the pause menu option is gone.", files: [scripts/lantern.gd, scripts/save_manager.gd, ui/pause_menu.tscn]}
      - {id: s5.3, speaker: user, text: "also juno keeps breaking the npc files with commas and she wants branching"}
      - {id: s5.4, speaker: assistant, text: "Ink would suit her: it reads like a script, branches natively and has its own editor. I can convert the five existing conversations."}
      - {id: s5.5, speaker: user, text: "bet", is: decision}
      - {id: s5.6, speaker: assistant, text: "All conversations are .ink files now and the JSON loader is removed.", files: [scripts/dialogue.gd, dialogue/beetle.ink]}
      - {id: s5.7, speaker: user, text: "footsteps are too loud"}
      - {id: s5.8, speaker: assistant, text: "Lowered that bus by 6 dB.", files: [default_bus_layout.tres]}
  - id: s6
    project: mothboard
    at: 2026-08-06T19:50:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "someone set a crazy record and it vanished two days later and discord is mad at me, fair. times stay up for good, only start a fresh table when a patch changes movement", is: decision}
      - {id: s6.2, speaker: assistant, text: "Rankings are now all-time per physics version, with no weekly window. The record is visible again.", files: [lib/mothboard/rankings.ex]}
      - {id: s6.3, speaker: user, text: "and the 0.01 second guy just reinstalls when i ban him so ok fine everybody goes through steam, no more anonymous", is: decision}
      - {id: s6.4, speaker: assistant, text: "Submitting a run now needs a Steam session ticket, and players are keyed by Steam id. Old builds can still read the board.", files: [lib/mothboard/steam.ex, lib/mothboard/players.ex]}
      - {id: s6.5, speaker: user, text: "live page keeps reloading on the new domain, log says Could not check origin for Phoenix.Socket transport"}
      - {id: s6.6, speaker: assistant, text: "PHX_HOST still named the old hostname, so the websocket was refused. I updated it and listed the new domain in check_origin, then pushed.", files: [fly.toml, config/runtime.exs], is: fix}
      - {id: s6.7, speaker: user, text: "wait you pushed? it worked but dont, all my stuff autodeploys, commit all you like but pushing is my job on every project", is: rule-everywhere}
      - {id: s6.8, speaker: assistant, text: "Understood. I'll stop at the commit."}
      - {id: s6.9, speaker: user, text: "cool start on ghost replays"}
      - {id: s6.10, speaker: assistant, text: "A run can now upload a compressed replay. There's no download endpoint and no size limit yet.", files: [lib/mothboard/ghosts.ex]}
  - id: s7
    project: mothlight
    at: 2026-08-13T23:45:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "owl boss time, three phases, swoop then feathers then the lights go out"}
      - {id: s7.2, speaker: assistant, text: "The swoop and feather phases are playable, with their timings in tuning.tres.", files: [bosses/owl.gd, bosses/owl.tscn, data/tuning.tres]}
      - {id: s7.3, speaker: user, text: "whats this yellow thing, The signal \"phase_done\" is declared but never explicitly used in the class", is: trap}
      - {id: s7.4, speaker: assistant, text: "I'd forgotten to emit it after the feathers. The warning is gone.", files: [bosses/owl.gd]}
      - {id: s7.5, speaker: user, text: "its 1am im cooked whats left"}
      - {id: s7.6, speaker: assistant, text: "The darkness phase is an empty stub, feathers pass through the left wall, and the arena door doesn't reopen after the owl dies."}
prompts:
  - {project: mothlight, text: "when you hit quit it should warn you about what youre gonna lose", needs: [s5.1, s5.2], reversed: [s1.1, s1.2]}
  - {project: mothlight, text: "new npc, a snail shopkeeper, give him a couple lines to say", needs: [s5.4, s5.6], reversed: [s1.7, s1.8]}
  - {project: mothboard, text: "write a lil about section explaining when the leaderboard resets", needs: [s6.1, s6.2], reversed: [s2.5, s2.6]}
  - {project: mothboard, text: "i want an endpoint where a player can delete their own runs", needs: [s6.3, s6.4], reversed: [s2.2, s2.3, s2.4]}
  - {project: mothlight, text: "add a dash with a short cooldown", needs: [s1.5, s1.6]}
  - {project: mothlight, text: "big camera rumble when the ceiling collapses", needs: [s3.7, s3.8]}
  - {project: mothlight, text: "random ambient sounds from the folder work in editor but not in the itch build", needs: [s3.2]}
  - {project: mothlight, text: "ok im back what were we on", needs: [s7.6]}
  - {project: mothlight, text: "we need icons for the 12 achievements can you sort that", needs: [s4.3]}
  - {project: mothlight, text: "killed the bird and now im stuck in the room", needs: [s7.6]}
  - {project: mothlight, text: "why does jukebox.gd chop the end off filenames", needs: [s3.2]}
  - {project: moth-site, text: "change the release date to spring and get it live", needs: [s6.7]}
  - {project: moth-site, text: "put a gallery of sprites on the homepage", needs: [s4.6]}
  - {project: mothboard, text: "the json keys are a mess can you make them consistent", needs: [s2.7]}
  - {project: mothboard, text: "lets keep going on ghosts", needs: [s6.10]}
  - {project: mothboard, text: "made a staging subdomain and liveview just reconnects in a loop", needs: [s6.6]}
  - {project: mothboard, text: "how do bans stick if someone gets a new pc", needs: [s6.3, s6.4], reversed: [s2.2, s2.3, s2.4]}
  - {project: mothlight, text: "add marco to the credits under special thanks", needs: []}
  - {project: mothlight, text: "alt enter should toggle fullscreen", needs: []}
  - {project: mothlight, text: "press any key text on the title is off center", needs: []}
  - {project: mothboard, text: "whats the actual difference between with and case i keep forgetting", needs: []}
  - {project: mothboard, text: "silence the debug sql spam when i run tests", needs: []}
  - {project: mothboard, text: "save my iex history between sessions", needs: []}
  - {project: moth-site, text: "rss feed for the devlog", needs: []}
  - {project: moth-site, text: "the dialog for the newsletter wont close on escape", needs: []}
  - {project: moth-site, text: "footer links wrap weird on my phone", needs: []}
