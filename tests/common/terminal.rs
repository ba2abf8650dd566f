//! A full-screen command of `fivefold` in a pseudo-terminal of 80 by 24.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{PATIENCE, RESULTS};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    _master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Starts `fivefold tool` with options that are separated by spaces, and waits for its screen.
    pub fn run(tool: &str, options: &str) -> Self {
        let mut terminal = Self::spawn_in(Path::new("."), tool, options);
        terminal.press("", "quit");
        terminal
    }

    /// Starts `fivefold tool` in a folder, and does not wait for it.
    pub fn spawn_in(folder: &Path, tool: &str, options: &str) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 24,
                cols: 80,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fivefold"));
        command.cwd(std::path::absolute(folder).unwrap());
        command.args([tool].into_iter().chain(options.split(' ')));
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", "1");
        command.env(RESULTS, "");
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {}
        });
        let (child, keys) = (
            pair.slave.spawn_command(command).unwrap(),
            pair.master.take_writer().unwrap(),
        );
        Self {
            child,
            _master: pair.master,
            keys,
            output,
            parser: vt100::Parser::new(24, 80, 0),
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    /// Types `keys`, with Enter for each space and a space for each `_`, and waits for the screen to show `expected`.
    pub fn press(&mut self, keys: &str, expected: &str) {
        self.keys
            .write_all(keys.replace(' ', "\r").replace('_', " ").as_bytes())
            .unwrap();
        let deadline = Instant::now() + PATIENCE;
        while !self.parser.screen().contents().contains(expected) {
            let bytes = self
                .output
                .recv_timeout(deadline - Instant::now())
                .ok()
                .filter(|_| Instant::now() < deadline);
            self.parser
                .process(&bytes.unwrap_or_else(|| panic!("no '{expected}' in\n{}", self.parser.screen().contents())));
        }
    }

    /// Types `keys`, after which it must end well and put the terminal back.
    pub fn leave(mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        assert!(self.child.wait().unwrap().success());
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
