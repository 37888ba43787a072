//! A client on a bare socket, for behaviour that reqwest is too polite to have.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{PATIENCE, Service};

pub struct Raw(TcpStream);

impl Raw {
    /// Connects and sends these bytes.
    pub async fn send(service: &Service, bytes: &str) -> Self {
        let mut raw = Self(TcpStream::connect(service.address).await.unwrap());
        raw.write(bytes).await.unwrap();
        raw
    }

    pub async fn get(service: &Service, path: &str) -> Self {
        Self::send(service, &format!("GET {path} HTTP/1.1\r\nhost: test\r\n\r\n")).await
    }

    /// Sends a POST that declares `length` bytes, and `body` as the first of them.
    pub async fn post(service: &Service, path: &str, length: usize, body: &str) -> Self {
        Self::send(service, &format!("POST {path} HTTP/1.1\r\nhost: test\r\ncontent-length: {length}\r\n\r\n{body}"))
            .await
    }

    pub async fn write(&mut self, bytes: &str) -> std::io::Result<()> {
        self.0.write_all(bytes.as_bytes()).await
    }

    /// Reads an answer's status line and headers, and none of its body.
    pub async fn head(&mut self) -> String {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(timeout(PATIENCE, self.0.read_u8()).await.unwrap().unwrap());
        }
        String::from_utf8(head).unwrap()
    }

    /// Reads one answer that declares its length, and not what follows it.
    #[cfg(unix)]
    pub async fn answer(&mut self) -> String {
        let head = self.head().await;
        let length = head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.expect(&head)];
        timeout(PATIENCE, self.0.read_exact(&mut body)).await.unwrap().unwrap();
        head + &String::from_utf8_lossy(&body)
    }

    pub async fn status(&mut self) -> u16 {
        self.head().await[9..12].parse().unwrap()
    }

    /// Reads at most `most` bytes, and returns how many. 0 means that the server has closed or reset.
    pub async fn skip(&mut self, most: usize) -> usize {
        timeout(PATIENCE, self.0.read(&mut vec![0; most])).await.unwrap().unwrap_or(0)
    }

    /// Everything until the server closes.
    pub async fn rest(&mut self) -> String {
        let mut rest = Vec::new();
        timeout(PATIENCE, self.0.read_to_end(&mut rest)).await.unwrap().unwrap();
        String::from_utf8_lossy(&rest).into()
    }

    /// Reads to the end, and says whether that was a reset rather than an orderly close.
    pub async fn ends_in_reset(&mut self) -> bool {
        timeout(PATIENCE, tokio::io::copy(&mut self.0, &mut tokio::io::sink())).await.unwrap().is_err()
    }

    /// Reads until the server closes, and returns how many bytes came.
    pub async fn skip_to_end(&mut self) -> usize {
        let mut total = 0;
        loop {
            match self.skip(1 << 16).await {
                0 => return total,
                count => total += count,
            }
        }
    }
}
