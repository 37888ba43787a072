//! Stands in for Docker's DNS, and knows only the name `fractald`.

use std::net::{IpAddr, SocketAddr};

use tokio::net::UdpSocket;
use tokio::sync::watch;

/// The name, type A and class IN, as a query has them after its 12 bytes of header.
const QUESTION: &[u8] = b"\x08fractald\0\0\x01\0\x01";
/// A record up to its address: the question's name, type A, class IN, 600 s to live, and 4 bytes.
const RECORD: &[u8] = b"\xc0\x0c\0\x01\0\x01\0\0\x02\x58\0\x04";

pub struct Dns {
    pub address: SocketAddr,
    replicas: watch::Sender<Vec<SocketAddr>>,
}

impl Dns {
    /// Serves until the test ends.
    pub async fn start(replicas: &[SocketAddr]) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let (replicas, current) = watch::channel(replicas.to_vec());
        let dns = Self { address: socket.local_addr().unwrap(), replicas };
        tokio::spawn(async move {
            let mut query = [0; 512];
            while let Ok((length, client)) = socket.recv_from(&mut query).await {
                assert_eq!(&query[12..length], QUESTION);
                let answer = answer(&query[..2], &current.borrow());
                socket.send_to(&answer, client).await.unwrap();
            }
        });
        dns
    }

    pub fn answer_with(&self, replicas: &[SocketAddr]) {
        self.replicas.send_replace(replicas.to_vec());
    }
}

fn answer(id: &[u8], replicas: &[SocketAddr]) -> Vec<u8> {
    let flags_and_counts = [0x81, 0x80, 0, 1, 0, replicas.len().try_into().unwrap(), 0, 0, 0, 0];
    let mut answer = [id, &flags_and_counts, QUESTION].concat();
    for replica in replicas {
        let IpAddr::V4(ip) = replica.ip() else { panic!("{replica} is not IPv4") };
        answer.extend([RECORD, &ip.octets()].concat());
    }
    answer
}
