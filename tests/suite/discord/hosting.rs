//! What a host meets: the application's settings, a failed start, and a private certificate.

use std::sync::Arc;

use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;

use super::bot::Bot;
use super::stand_in::{StandIn, TOKEN};

#[tokio::test]
async fn run_and_check_name_a_setting_of_the_application_that_must_be_turned_off() {
    for (field, value, setting, status) in [
        ("interactions_endpoint_url", json!("https://a.invalid"), "Interactions Endpoint URL", 1),
        ("bot_require_code_grant", json!(true), "Requires OAuth2 Code Grant", 0),
    ] {
        let discord = StandIn::start().await;
        discord.world().application.insert(field.into(), value);
        let mut check = Bot::launch(discord.clone(), "check", TOKEN);
        assert_eq!(check.exit().await.code(), Some(status));
        assert!(check.log().contains(setting), "{}", check.log());
        let bot = Bot::launch(discord, "run", TOKEN);
        bot.discord.session_after(0).await;
        assert!(bot.log().contains(setting), "{}", bot.log());
    }
}

#[tokio::test]
async fn only_a_failed_run_pauses_before_it_exits() {
    for (job, pauses) in [("--pause-on-failure 1 run", true), ("--pause-on-failure 1 check", false)]
    {
        let mut bot = Bot::launch(StandIn::start().await, job, "wr0ng");
        assert_eq!(bot.exit().await.code(), Some(1));
        assert!(bot.log().contains("Reset Token"), "{}", bot.log());
        assert_eq!(bot.log().contains("waiting 1 s"), pauses, "{}", bot.log());
    }
}

#[tokio::test]
async fn the_api_and_the_gateway_trust_a_private_certificate_only_through_ssl_cert_file() {
    let discord = StandIn::start().await;
    let (port, certificate) = serve_over_tls(discord.origin.clone()).await;
    let urls = [format!("https://localhost:{port}"), format!("wss://localhost:{port}/gateway")];
    let launch =
        |folder, job| Bot::launch_at([&urls[0], &urls[1]], folder, discord.clone(), job, TOKEN);

    let mut check = launch(tempfile::tempdir().unwrap(), "check");
    assert_eq!(check.exit().await.code(), Some(1));
    assert!(check.log().contains("certificate"), "{}", check.log());

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("roots.pem"), certificate).unwrap();
    let bot = launch(folder, "run");
    discord.session_after(0).await;
    bot.plays().await;
}

/// Puts TLS in front of an address. Gives the port, and its self-signed certificate as PEM.
async fn serve_over_tls(behind: String) -> (u16, String) {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, which a test can spare")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], identity.signing_key.into());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let (accepting, behind) = (acceptor.accept(client), behind.clone());
            tokio::spawn(async move {
                let (mut client, mut server) =
                    (accepting.await?, TcpStream::connect(behind).await?);
                tokio::io::copy_bidirectional(&mut client, &mut server).await
            });
        }
    });
    (port, identity.cert.pem())
}
