//! The library as a WebAssembly module. `src/workers/job.ts` is the other side of these calls.

use std::io::{self, Read};

use hanahat::browser::{self, Host};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies bytes of a file from `offset` on, and gives their number, or -1 if it cannot be read.
    /// File 0 is the request.
    fn read_file(file: usize, offset: f64, into: *mut u8, most: usize) -> isize;
    fn send_message(json: *const u8, len: usize);
    fn report_panic(text: *const u8, len: usize);
}

struct Worker;

struct File {
    number: usize,
    offset: u64,
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes at most so many bytes there.
        let read = unsafe {
            read_file(
                self.number,
                self.offset as f64,
                into.as_mut_ptr(),
                into.len(),
            )
        };
        let read = usize::try_from(read)
            .map_err(|_| io::Error::other("the browser cannot read the file"))?;
        self.offset += read as u64;
        Ok(read)
    }
}

impl Host for Worker {
    fn send(&self, json: &str) {
        // SAFETY: the host only reads them, and only during the call.
        unsafe { send_message(json.as_ptr(), json.len()) }
    }

    fn open(&self, file: usize) -> Box<dyn Read + Send> {
        let (number, offset) = (file + 1, 0);
        Box::new(File { number, offset })
    }
}

/// Answers the host's request.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: as for a message.
        unsafe { report_panic(text.as_ptr(), text.len()) }
    }));
    let (mut request, number, offset) = (Vec::new(), 0, 0);
    (File { number, offset }.read_to_end(&mut request)).expect("the request is in memory");
    browser::answer(&request, Worker);
}
