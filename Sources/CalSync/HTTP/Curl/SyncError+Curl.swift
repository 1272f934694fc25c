import CalSupport

extension SyncError {
    /// The failures of libcurl that have a remedy of their own.
    private enum CurlCode: Int32 {
        case unsupportedProtocol = 1
        case malformedURL = 3
        case unknownProxy = 5
        case unknownHost = 6
        case noConnection = 7
        case notHTTP = 8
        case cutOff = 18
        case handshakeFailed = 35
        case misnamedCertificate = 51
        case untrustedCertificate = 60
        case badEncoding = 61
        case badAuthorityFile = 77
    }

    /// `text` is libcurl's fixed wording for the code, which quotes nothing of the request.
    init(curlCode: Int32, text: String, request: HTTPRequest) {
        let host = request.url.hostName
        switch CurlCode(rawValue: curlCode) {
        case .malformedURL:
            self.init(.invalidSetting, "the address on \(host) is not valid; check it")
        case .unknownProxy:
            self.init(.unreachable, "cannot find the proxy for \(host); check $https_proxy and $http_proxy")
        case .unknownHost:
            self.init(.unreachable, "cannot find the host \(host); check the address and the network")
        case .noConnection:
            self.init(.unreachable, "cannot connect to \(host); check the address, the port and the network")
        case .unsupportedProtocol, .notHTTP:
            self.init(.badAnswer, "\(host) does not answer in HTTP; check the address and the port")
        case .cutOff, .badEncoding:
            self.init(.badAnswer, "the answer of \(host) is cut off or damaged; try again")
        case .handshakeFailed:
            self.init(.unreachable, "cannot set up TLS with \(host); check that it speaks https on that port")
        case .misnamedCertificate, .untrustedCertificate:
            self.init(
                .certificate,
                "the certificate of \(host) has expired, is for another host, or is from an unknown authority; "
                    + "check the address, or give a private authority's certificate with --ca-file")
        case .badAuthorityFile:
            let source = request.certificateFile?.printable ?? "the system's store"
            self.init(.certificate, "cannot read the certificates in \(source); give a PEM file with --ca-file")
        case nil:
            self.init(.unreachable, "the connection to \(host) failed (\(text)); check the network, and try again")
        }
    }

    static func silence(after request: HTTPRequest) -> SyncError {
        let seconds = Int(clamping: request.timeout.components.seconds)
        return SyncError(
            .unreachable,
            "\(request.url.hostName) was silent for \(seconds.counted("second")); "
                + "try again later, or allow more time with $CAL_TOOL_TIMEOUT")
    }
}
