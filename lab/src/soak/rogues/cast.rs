//! A cast is the two computers that one way is tried with: a well-behaved player's, and a rogue's.

use std::net::{IpAddr, Ipv4Addr};

use hordehall_link::{Identity, Keys, ServerAddress};
use hordehall_shared::address::Security;
use tempfile::TempDir;

use super::player::Player;
use crate::soak::raw::RawClient;

pub(in crate::soak) struct Cast {
    address: ServerAddress,
    victim: Identity,
    rogue: Identity,
    _folder: TempDir,
}

impl Cast {
    /// Each has a key and a loopback address of its own, and so is another computer to the server.
    pub(in crate::soak) fn new(server: &ServerAddress) -> anyhow::Result<Self> {
        let folder = TempDir::new()?;
        let computer = |role: &str| -> anyhow::Result<Identity> {
            let keys = Keys::open(&folder.path().join(role))?;
            let name = format!("{role} {:08x}", rand::random::<u32>()).parse()?;
            let host = rand::random_range(2..u16::MAX).to_be_bytes();
            let source = IpAddr::from(Ipv4Addr::new(127, 2, host[0], host[1]));
            Ok(keys.claim(&name)?.with_password(None).with_source(source))
        };

        let by_ipv4 = server.host_and_port().replace("localhost", "127.0.0.1");
        let mut address: ServerAddress = by_ipv4.parse()?;
        if server.security() != Security::Plain {
            address = address.with_security(server.security());
        }
        Ok(Self {
            address,
            victim: computer("Ada")?,
            rogue: computer("Mal")?,
            _folder: folder,
        })
    }

    pub(super) async fn victim(&self) -> anyhow::Result<Player> {
        Player::connect(&self.address, self.victim.clone()).await
    }

    /// A friend plays from the victim's computer.
    pub(super) async fn friend(&self) -> anyhow::Result<Player> {
        let name = self.victim.name().with_suffix(" friend");
        Player::connect(&self.address, self.victim.alias(name)).await
    }

    pub(super) async fn rogue(&self) -> anyhow::Result<Player> {
        Player::connect(&self.address, self.rogue.clone()).await
    }

    pub(super) async fn rogue_number(&self, number: usize) -> anyhow::Result<Player> {
        let name = self.rogue.name().with_suffix(&format!(" #{number}"));
        self.rogue_called(name.as_str()).await
    }

    pub(super) async fn rogue_called(&self, name: &str) -> anyhow::Result<Player> {
        Player::connect(&self.address, self.rogue.alias(name.parse()?)).await
    }

    pub(super) async fn raw_rogue(&self) -> anyhow::Result<RawClient> {
        let mut client = RawClient::open(&self.address, &self.rogue, &[]).await?;
        client.log_in().await?;
        Ok(client)
    }
}
