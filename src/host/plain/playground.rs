//! The playground, line by line.

use pollster::FutureExt;
use std::io;

use super::{Dialogue, picture};
use crate::host::Native;
use crate::session::PlaygroundSession;
use crate::session::{Command, is_command};

/// Runs commands until `back`, and says whether it was that rather than the end of the input.
pub fn play(dialogue: &mut Dialogue, mut playground: PlaygroundSession) -> io::Result<bool> {
    dialogue.say("Playground. Type help for the commands, or back to leave.")?;
    dialogue.say_all(picture::board(
        &playground.session().scene(None),
        true,
        false,
    ))?;
    loop {
        dialogue.warn(playground.take_notice())?;
        let Some(line) = dialogue.ask("")? else {
            return Ok(false);
        };
        if line.eq_ignore_ascii_case("back") {
            return Ok(true);
        }
        if !is_command(&line) {
            continue;
        }
        match line
            .parse::<Command>()
            .and_then(|command| playground.apply(&command, &Native::job()).block_on())
        {
            Ok(outcome) => dialogue.report(&outcome.report())?,
            Err(error) => dialogue.warn(Some(format!("error: {error}")))?,
        }
    }
}
