//! A client that streams a server's rows page by page, with a timeout for each page and a goodbye that waits.
//!
//! ```sh
//! cargo run --example pagination 4     # stops after four rows, and closes the session
//! cargo run --example pagination       # goes on until the server stalls
//! ```

use std::error::Error;
use std::time::Duration;
use std::{env, io};

use gen_runtime::{AsyncGenerator, Step, generator};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_millis(200);

/// Answers `page N` with a line of rows, and `bye` with `bye`. It never answers for a page that it lacks.
async fn serve(connection: DuplexStream) -> io::Result<()> {
    let pages = ["ant bee cat", "dog eel fox"];
    let mut requests = BufReader::new(connection).lines();
    while let Some(request) = requests.next_line().await? {
        let page = request.strip_prefix("page ").and_then(|number| pages.get(number.parse::<usize>().ok()?));
        if let Some(answer) = page.or((request == "bye").then_some(&"bye")) {
            requests.get_mut().write_all(format!("{answer}\n").as_bytes()).await?;
        }
    }
    Ok(())
}

async fn ask(connection: &mut BufReader<DuplexStream>, request: &str) -> io::Result<String> {
    connection.write_all(format!("{request}\n").as_bytes()).await?;
    let mut answer = String::new();
    timeout(PATIENCE, connection.read_line(&mut answer)).await??;
    Ok(answer)
}

/// Asks for a page only when its first row is wanted, and says goodbye however it ends.
#[generator]
async fn rows(connection: DuplexStream) -> impl AsyncGenerator<Yield = String, Error = io::Error> {
    let mut connection = BufReader::new(connection);
    finally!({
        let answer = ask(&mut connection, "bye").await?;
        println!("the server says {}", answer.trim());
    });
    for number in 0_u32.. {
        let page = ask(&mut connection, &format!("page {number}")).await?;
        for row in page.split_whitespace() {
            yield_!(row.to_owned());
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let wanted = env::args().nth(1).map_or(Ok(usize::MAX), |count| count.parse())?;
    let (client, server) = tokio::io::duplex(64);
    tokio::spawn(serve(server));

    let mut rows = rows(client);
    for _ in 0..wanted {
        match rows.resume().await {
            Step::Yielded(row) => println!("{row}"),
            Step::Raised(error) => return Err(error.into()),
            Step::Returned(()) | Step::Exhausted => break,
        }
    }
    // A drop could not wait for the goodbye.
    rows.close().await?;
    Ok(())
}
