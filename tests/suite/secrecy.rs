//! Two games that differ only in what is hidden from Ben must look the same to him.
//!
//! In a line, `{this|that}` is played as "this" in one game and as "that" in the other. A step is
//! several lines with semicolons between them, and begins as the GM in the table's channel.

use std::sync::LazyLock;

use entreat::Session;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use regex::Regex;

use crate::support::without_times;

struct Twins {
    setting: &'static [&'static str],
    steps: &'static [&'static str],
    /// The line that takes Ben to the channel from which he looks.
    channel: &'static str,
    /// What Ben types, and then what he asks suggestions for.
    looks: &'static [&'static str],
    suggestions: &'static [&'static str],
}

const MARVEL: Twins = Twins {
    setting: &[
        "/character create marvel name:{Spy|Mole} psyche:{Good|Amazing} npc:true",
        "/character create marvel name:Ogre psyche:Good health:{900|800} karma:{10|70} npc:true",
        "/spell add name:{Flight|Levitation} rank:Good lasts:open character:Ogre",
        "/spell add name:Hex rank:Good energy:universal does:mark lasts:open resist:false character:Ogre",
        ":as ana; /start; /adjust health:-1; /spell add name:Flight rank:Good; /spell add name:Levitation rank:Good",
        ":as ben; /character create marvel name:Brick psyche:Good health:500",
        ":dice 1; /feat ability:agility character:Ogre",
        "/power add name:{Invisibility|Phasing} rank:Good character:{Spy|Mole}",
        "/power add name:Resistance to {Cold|Radiation} rank:{Good|Amazing} character:Ogre",
        "/power add name:Call rank:Good like:Daemons of Denak character:{Spy|Mole}; /power add name:Postcognition rank:Good character:Thessaly",
    ],
    steps: &[
        ":dice {1|100}; /feat ability:{agility|reason} character:{Spy|Ogre} secret:true",
        ":dice {1 1|100 100}; /call ability:{reason|intuition} secret:true",
        "/note text:{The duke lies|The well is cursed} secret:true",
        "/being watch name:{Umar|Nightmare} rank:{Feeble|Unearthly}",
        "/contact being:Hoggoth disposition:{friendly|hostile} character:Ogre",
        "/adjust karma:{5|9} character:Ogre",
        "/karma award amount:{3|4} for:{Greed|Malice} who:Ogre",
        "/cast spell:Hex target:{Brick|Thessaly} character:Ogre secret:true; :press Take effect; /undo; /undo",
        ":dice 100; /cast spell:{Flight|Levitation} character:Ogre secret:true sustain:true",
        ":dice 77; /feat rank:Good secret:true; :dice {2|3}; /feat rank:{Poor|Good} secret:true; /undo; /undo; :dice 77; /feat rank:Good secret:true; :press Reveal",
        ":as ana; :dice {1|100}; /feat ability:{agility|psyche} secret:true",
        ":as ana; /entreat being:{Hoggoth|Oshtur} effect:{a slow venom|a quiet way out} secret:true",
        ":as ana; :in ana-private; /note text:{poison Brick|warn Brick}",
        ":as ana; :in ana-private; /entreat being:{Hoggoth|Oshtur} effect:{a slow venom|a quiet way out} target:{Duke|Abbot}",
        ":as ana; :in ana-private; :dice 100; /cast spell:{Flight|Levitation} sustain:true; :press Take effect; /spell end name:{Flight|Levitation}",
        ":in ana-private; /effect add name:{Cursed|Blessed} target:Thessaly rounds:500",
        ":in ana-private; /note text:{A|B}; :in table; /undo",
        ":dice 9 1; /fight start foes:Ogre",
        ":dice 9 1; /fight next",
        "/fight end",
        "/power use name:{Invisibility|Phasing} character:{Spy|Mole} secret:true",
        "/power use name:Call character:{Spy|Mole} secret:true; /power edit name:Call rank:{Poor|Amazing} character:{Spy|Mole}",
        ":as ana; /power use name:Postcognition question:Who?; :as judge; :press Answer; :fill {The duke|The abbot}",
        ":dice 9 1; /time advance",
        ":as ben; :dice 60 100; /attack target:Ogre",
        ":as ben; :dice 60; /attack target:Spy secret:true",
        ":as ben; /undo",
    ],
    channel: ":in table",
    looks: &[
        "/log",
        "/log character:Thessaly",
        "/log character:Ogre",
        "/log character:Brick",
        "/log character:Spy",
        "/log waiting:true",
        "/recap file:true",
        "/effect list",
        "/drain",
        "/drain party:true",
        "/contact",
        "/contact being:Hoggoth",
        "/karma log",
        "/character list",
        "/odds with:blunt target:Ogre",
    ],
    suggestions: &[
        "/attack target:",
        "/entreat being:",
        "/entreat being:Oshtur effect:",
        "/effect end name:",
    ],
};

const AMBER: Twins = Twins {
    setting: &[
        "/place set name:Keep; /place set name:{Grotto|Spire} kind:{chaos|shadow} hidden:true",
        "/character create amber name:{Demon|Wraith} brute:5 finesse:{3|6} expertise:1 npc:true",
        ":as ana; /character create amber name:Fiona brute:{40|50} finesse:{20|30} expertise:{25|30}",
        ":as ana; /spell craft name:{Shell|Veil} microspells:protection {1|2} duration:{week|year}",
        ":as ana; /spell craft name:Glow microspells:manipulation {1|2} duration:{week|year} note:{Red|Blue}",
        ":as ben; /character create amber name:Bleys brute:30 finesse:9 expertise:9",
        ":as ben; /spell craft name:Mist microspells:manipulation 1 duration:hour",
    ],
    steps: &[
        ":as ana; /cast spell:{Shell|Veil} secret:true",
        ":as ana; /cast spell:{Shell|Veil} target:{Bleys|Guard} secret:true",
        ":as ana; /cast spell:{Shell|Veil} hang:true; /undo",
        ":as ana; /cast spell:Glow",
        ":as ana; /cast spell:Glow target:Statue secret:true; :as judge; /gm; :press Reveal",
        ":as ana; /adjust fatigue:{5|50}",
        ":as ana; :in ana-private; /cast spell:{Shell|Veil} target:{Gate|Tower}",
        ":as ana; :in ana-private; /note text:{poison Bleys|warn Bleys}",
        "/place go name:{Grotto|Spire} character:Fiona",
        "/place go name:Keep character:Fiona",
        "/adjust karma:{1|2} character:{Demon|Wraith}",
        "/time advance minutes:40",
        ":as ben; /cast spell:Mist",
        ":as ben; /place go name:Keep",
        ":as ben; /undo",
    ],
    channel: ":in table",
    looks: &[
        "/log",
        "/log character:Fiona",
        "/log character:Bleys",
        "/log waiting:true",
        "/recap file:true",
        "/effect list",
        "/drain",
        "/drain party:true",
        "/character list",
        "/odds spell:Mist target:Fiona",
        "/place go name:Grotto",
    ],
    suggestions: &["/cast spell:", "/cast target:", "/place go name:", "/effect end name:"],
};

/// Three rivals, each in a channel of their own. Ben's Bleys shares the Keep with Fiona and Julian.
const RIVALS: Twins = Twins {
    setting: &[
        "/place set name:Keep; /place set name:Arden; /place set name:{Grotto|Spire} flow:{2|5} hidden:true; /game set free-travel:false locked-sheets:true hung-days:30",
        ":as ana; :in ana-private; /character create amber name:Fiona brute:{40|50} finesse:20 expertise:{21|25} nature:{ordinary|magical} endurance:{amber|ranked}",
        ":as cy; :in cy-private; /character create amber name:Julian brute:40 finesse:{9|12} expertise:9 nature:{magical|powerful}",
        ":as ben; :in ben-private; /character create amber name:Bleys brute:60 finesse:9 expertise:9 endurance:ranked",
        "/place go name:Keep everyone:true",
        ":as ana; :in ana-private; /spell craft name:{Dome|Bell} microspells:protection {1|2} area:horde duration:year alarm:true; /spell craft name:{Dart|Lance} microspells:damage {2|4} duration:momentary",
        ":as ana; :in ana-private; /spell craft name:Snare microspells:telekinesis 1 duration:year lynchpin-names:prey; /spell craft name:{Lift|Push} microspells:telekinesis 1 duration:momentary",
        ":as ana; :in ana-private; /spell craft name:{Door|Arch} from:Gate; /spell craft name:{Shelf|Hook} microspells:manipulation 4 rack:{2|5}; /spell craft name:Mend from:Heal; /spell craft name:{Shell|Veil} from:Ward",
        ":as cy; :in cy-private; /spell craft name:{Unweave|Unpick} from:Dispel; /spell craft name:{Stone|Ice} from:Petrify; /spell craft name:{Hex|Curse} microspells:manipulation 1 duration:year",
        ":as ben; :in ben-private; /spell craft name:Mark microspells:manipulation 1 duration:permanent nature:ordinary; /spell craft name:Unbind from:Dispel",
    ],
    steps: &[
        ":as ana; :in ana-private; /cast spell:{Dome|Bell} secret:true; :as judge; /gm; :press Julian",
        ":as ana; :in ana-private; /cast spell:{Dart|Lance} target:Julian secret:true; :as judge; /gm; :press {scratched|wounded}",
        ":as ana; :in ana-private; /cast spell:{Dart|Lance} target:Bleys secret:true; :as judge; /gm; :press scratched",
        ":as ana; :in ana-private; /cast spell:Mend target:{Julian|Fiona} secret:true",
        ":as ana; /cast spell:Snare target:Statue fill:{Bleys|Julian}",
        ":as ana; :in ana-private; /cast spell:{Lift|Push} sustain:true secret:true",
        ":as ana; :in ana-private; /cast spell:{Door|Arch} to:Arden secret:true",
        ":as ana; :in ana-private; /cast spell:{Shelf|Hook} secret:true; :as judge; /gm; :press Approve",
        ":as ana; :in ana-private; /cast spell:{Dart|Lance} hang:true",
        ":as ana; :in ana-private; /cast spell:{Lift|Push} secret:true; :as judge; /gm; :press Let it pass",
        ":as ana; :in ana-private; /character edit amber {brute:70|finesse:40}; :as judge; :press {Approve|Decline}",
        ":as cy; :in cy-private; /cast spell:{Hex|Curse} target:Bleys secret:true",
        ":as cy; :in cy-private; /cast spell:{Unweave|Unpick} target:Fiona secret:true; :as judge; /gm; :press {Dispels|Holds}",
        ":as ana; /cast spell:Snare target:Well fill:{Bleys|Julian} secret:true; :as judge; /gm; :press Reveal",
        ":as cy; :in cy-private; /place go name:{Keep|Arden}; :as judge; :press Decline",
        ":in cy-private; /place hold character:{Julian|Fiona}; /place hold character:{Julian|Fiona} release:true",
        ":in cy-private; /adjust wound:{wounded|grave} character:Julian; /character edit amber shadow-sorcery:true character:{Julian|Fiona}",
        ":as cy; :in cy-private; /cast spell:{Stone|Ice} target:Bleys secret:true; :as judge; /gm; :press Holds",
        ":as ana; :in ana-private; /cast spell:{Shell|Veil}; :as judge; :in ben-private; /time advance hours:1",
        "/place go name:Arden character:Fiona; :as ana; :in ana-private; /cast spell:{Dart|Lance} target:Bleys; :as judge; :press Out of reach; /place go name:Keep character:Fiona",
        "/effect add name:{Doomed|Watched} target:Bleys secret:true",
        ":as ben; :in ben-private; /cast spell:Mark target:Julian",
        ":as ben; :in ben-private; /cast spell:Unbind target:Fiona ends:Dome",
        ":in cy-private; /place go name:{Grotto|Spire} character:Julian; /time advance minutes:10; /place go name:Keep character:Julian",
    ],
    channel: ":in ben-private",
    looks: &[
        "/act",
        "/log",
        "/log character:Fiona",
        "/log character:Julian",
        "/log character:Bleys",
        "/log waiting:true",
        "/recap file:true",
        "/effect list",
        "/drain",
        "/drain party:true",
        "/place list",
        "/time show",
        "/odds spell:Mark target:Julian",
        "/odds spell:Unbind target:Fiona",
    ],
    suggestions: &[
        "/cast spell:Unbind target:Fiona ends:",
        "/cast target:",
        "/place go name:",
        "/effect end name:",
        "/spell end name:",
    ],
};

/// Plays a step in one of the two games, and gives the replies to Ben's own lines.
fn play(session: &mut Session, step: &str, twin: &str) -> Vec<String> {
    static CHOICE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{(?<this>[^|]*)\|(?<that>[^}]*)\}").unwrap());
    let step = CHOICE.replace_all(step, twin);
    let (mut replies, is_strict) =
        (Vec::new(), step.contains("-private") && !step.contains("/undo"));
    for line in [":as judge", ":in table", ":dice"].into_iter().chain(step.split("; ")) {
        let reply = session.send(line).unwrap();
        // A secret that was never made would prove nothing.
        assert!(
            !is_strict || reply.is_ok() || step.starts_with(":as ben"),
            "{line} in {step}: {}",
            reply.text()
        );
        replies.extend(step.starts_with(":as ben").then(|| reply.to_json().to_string()));
    }
    replies
}

fn look(session: &mut Session, twins: &Twins, member: &str, line: &str) -> String {
    play(session, &format!(":as {member}; {}", twins.channel), "");
    let reply = session.send(line).unwrap();
    let files = reply.files().into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap());
    without_times(&format!("{} {:?}", reply.to_json(), Vec::from_iter(files)))
}

fn assert_ben_cannot_tell_them_apart(twins: &Twins, seed: u64) {
    let mut chance = StdRng::seed_from_u64(seed);
    let mut games = ["$this", "$that"].map(|twin| (Session::in_memory(Some(seed)).unwrap(), twin));
    let steps = twins.steps.sample(&mut chance, twins.steps.len());
    let mut played = Vec::new();
    for step in twins.setting.iter().chain(steps) {
        played.push(step);
        let looks: Vec<_> = twins.looks.sample(&mut chance, 3).collect();
        let typed = twins.suggestions.choose(&mut chance).unwrap();
        let [this, that] = games.each_mut().map(|(session, twin)| {
            let mut seen = play(session, step, twin);
            seen.extend(looks.iter().map(|line| look(session, twins, "ben", line)));
            seen.push(format!("{:?}", session.completions(typed)));
            seen
        });
        for (this, that) in this.iter().zip(&that) {
            assert_eq!(this, that, "seed {seed}, after {played:#?}");
        }
    }
    for line in twins.looks {
        let [this, that] = games.each_mut().map(|(session, _)| look(session, twins, "ben", line));
        assert_eq!(this, that, "seed {seed}, {line} after {played:#?}");
    }
    // The games really differ, and the secret that was revealed really was.
    let [this, that] =
        games.each_mut().map(|(session, _)| look(session, twins, "judge", "/recap file:true"));
    assert_ne!(this, that);
    let at_the_table = &Twins { channel: ":in table", ..*twins };
    assert!(look(&mut games[0].0, at_the_table, "ben", "/recap file:true").contains("Revealed"));
}

#[test]
fn a_marvel_player_cannot_tell_two_games_apart_by_their_secrets() {
    (0..6).for_each(|seed| assert_ben_cannot_tell_them_apart(&MARVEL, seed));
}

#[test]
fn an_amber_player_cannot_tell_two_games_apart_by_their_secrets() {
    (0..6).for_each(|seed| assert_ben_cannot_tell_them_apart(&AMBER, seed));
}

#[test]
fn a_rival_cannot_tell_two_throne_wars_apart_by_their_secrets() {
    (0..3).for_each(|seed| assert_ben_cannot_tell_them_apart(&RIVALS, seed));
}

#[test]
#[should_panic(expected = "poison")]
fn a_difference_that_ben_can_see_is_caught() {
    let steps = &["/game set shared-log:true; :as ana; :in ana-private; /note text:{poison|warn}"];
    assert_ben_cannot_tell_them_apart(&Twins { steps, ..MARVEL }, 0);
}
