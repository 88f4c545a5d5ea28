//! Usage: run-vrl PROGRAM INPUT OUTPUT
//!
//! Runs a VRL program on each event of a JSON Lines file, on one thread.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};

use vrl::compiler::runtime::Runtime;
use vrl::compiler::{compile, TargetValue, TimeZone};
use vrl::diagnostic::Formatter;
use vrl::value::{ObjectMap, Secrets, Value};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BUFFER_BYTES: usize = 1 << 18;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, program, input, output] = arguments.as_slice() else {
        return Err("usage: run-vrl PROGRAM INPUT OUTPUT".into());
    };
    let text = fs::read_to_string(program)?;
    let compiled = compile(&text, &vrl::stdlib::all()).map_err(|problems| {
        eprintln!("{}", Formatter::new(&text, problems));
        "the program does not compile"
    })?;
    let utc = TimeZone::parse("UTC").ok_or("UTC is unknown")?;

    let mut input = BufReader::with_capacity(BUFFER_BYTES, File::open(input)?);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, File::create(output)?);
    let mut runtime = Runtime::default();
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 {
        let mut event = TargetValue {
            value: serde_json::from_slice(&line)?,
            metadata: Value::Object(ObjectMap::new()),
            secrets: Secrets::default(),
        };
        runtime.resolve(&mut event, &compiled.program, &utc)?;
        serde_json::to_writer(&mut output, &event.value)?;
        output.write_all(b"\n")?;
        runtime.clear();
        line.clear();
    }
    Ok(output.flush()?)
}
