//! bloomtutor teaches Bloom filters in the terminal, on a real engine.
//!
//! The engine is [`filter`], and can be used on its own. The other modules are the tutor,
//! in layers whose imports only point down:
//!
//! | Layer | Job |
//! | --- | --- |
//! | [`cli`] | Arguments and exit status |
//! | [`tui`], [`plain`], [`handout`] | Front ends: they show things and decide nothing |
//! | [`lesson`], [`interview`], [`grader`], [`lab`], [`progress`] | What is taught, and what is remembered |
//! | [`question`], [`prose`] | Asking and marking; Markdown made safe to show |
//! | [`workbench`] | The command language, the truth about what was added, undo |
//! | [`filter`] | Bits, hashing, kinds, sizing, file formats |

pub mod cli;
pub mod filter;
pub mod grader;
pub mod handout;
pub mod interview;
pub mod lab;
pub mod lesson;
pub mod plain;
pub mod progress;
pub mod prose;
pub mod question;
pub mod tui;
pub mod workbench;
