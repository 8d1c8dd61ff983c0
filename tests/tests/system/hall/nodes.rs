//! A test's hall is three nodes on a PostgreSQL of their own.

use hordehall_tests::{Client, Postgres, TestServer, json_output, poll_until};

const NODES: usize = 3;

pub(super) struct Hall {
    pub nodes: [TestServer; NODES],
    pub postgres: Postgres,
}

impl Hall {
    /// Starts the nodes at the same time, and waits until each knows of them all.
    pub(super) async fn start() -> Self {
        let postgres = Postgres::start();
        let settings = format!("database = \"{}\"", postgres.url);
        let start_node = || TestServer::with_settings("", &settings);
        let nodes = std::thread::scope(|scope| {
            let threads = std::array::from_fn(|_| scope.spawn(start_node));
            threads.map(|thread| thread.join().unwrap())
        });
        for node in &nodes {
            poll_until("all nodes", || open_nodes(node) == NODES).await;
        }
        Self { nodes, postgres }
    }

    /// Connects to one node, and waits until the client has been told of every node.
    pub(super) async fn connect(&self, node: usize, name: &str) -> Client {
        let address = self.nodes[node].address;
        // The players' keys are kept in the first node's folder.
        let client = self.nodes[0].connect_through(address, name).await;
        client.until_true(|state| state.nodes.len() == NODES).await;
        client
    }

    /// Returns the index of the node that holds a room's lease.
    pub(super) async fn node_of(&self, code: &str) -> usize {
        let sql = "SELECT address FROM nodes JOIN leases ON node = id WHERE code = $1";
        let mut database = self.postgres.connect().await;
        let query = sqlx::query_scalar(sql).bind(code);
        let address: String = query.fetch_one(&mut database).await.unwrap();
        let is_holder = |node: &TestServer| node.address.to_string() == address;
        self.nodes.iter().position(is_holder).unwrap()
    }

    /// These change when a room moves to another node.
    pub(super) async fn lease_numbers(&self) -> Vec<i64> {
        let mut database = self.postgres.connect().await;
        let query = sqlx::query_scalar("SELECT number FROM leases ORDER BY code");
        query.fetch_all(&mut database).await.unwrap()
    }
}

/// Returns how many nodes this one lists as open.
pub(super) fn open_nodes(node: &TestServer) -> usize {
    let listed = json_output(&mut node.command("admin nodes"));
    let rows = listed.as_array().unwrap();
    rows.iter().filter(|row| row["standing"] == "open").count()
}
