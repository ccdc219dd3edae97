//! The transport for editors.

use std::sync::Arc;
use std::time::Duration;

use tokio::io;
use tokio::sync::Notify;

use super::Setup;
use super::service::Service;

/// How long running requests may take to finish once the client has left.
const GRACE: Duration = Duration::from_millis(500);

/// Returns soon after `exit` or the end of stdin, whatever the handlers are doing.
pub async fn serve_stdio(setup: Setup) {
    let exit = Arc::new(Notify::new());
    let (mut feed, input) = io::duplex(64 << 10);
    let client_left = async {
        let mut stdin = io::stdin();
        tokio::select! {
            _ = io::copy(&mut stdin, &mut feed) => {}
            () = exit.notified() => {}
        }
        drop(feed);
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        () = Service::new(Arc::new(setup)).run(input, io::stdout(), Arc::clone(&exit)) => {}
        () = client_left => {}
    }
}
