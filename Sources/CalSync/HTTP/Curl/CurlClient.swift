import CCurlCalls
import CalSupport
import Foundation

/// A libcurl handle and its open connections. It may pass between threads, but only one uses it at a time.
final class CurlClient: @unchecked Sendable {
    /// The requests for which one Digest challenge holds.
    private struct DigestScope: Equatable {
        let server: String
        let login: HTTPRequest.DigestLogin
        let certificateFile: String?
    }

    /// How often silence and cancellation are looked for.
    private static let pollMilliseconds: Int32 = 50

    private let curl: Libcurl
    private let easy: Libcurl.Handle
    private let multi: Libcurl.Handle
    /// What the handle has answered a challenge for.
    private var digestScope: DigestScope?

    init(_ curl: Libcurl) throws(SyncError) {
        guard let easy = curl.easyInit() else { throw Self.startFailure }
        guard let multi = curl.multiInit() else {
            curl.easyCleanup(easy)
            throw Self.startFailure
        }

        self.curl = curl
        self.easy = easy
        self.multi = multi
    }

    deinit {
        curl.easyCleanup(easy)
        _ = curl.multiCleanup(multi)
    }

    private static var startFailure: SyncError {
        SyncError(.unreachable, "libcurl cannot start a request; allow more memory and open files")
    }

    func perform(_ request: HTTPRequest) throws -> HTTPResponse {
        let scope = request.digestLogin.map { login in
            let server = request.url.absoluteString.splitAfterServer.server
            return DigestScope(server: server, login: login, certificateFile: request.certificateFile)
        }

        // A handle that is not reset reuses the last challenge, which saves a round trip unless that has expired.
        let knowsChallenge = scope != nil && scope == digestScope
        digestScope = nil
        if knowsChallenge {
            let response = try exchange(request)
            if response.status != 401 {
                digestScope = scope
                return response
            }
        }

        curl.easyReset(easy)
        let response = try exchange(request)
        if response.status != 401 {
            digestScope = scope
        }
        return response
    }

    private func exchange(_ request: HTTPRequest) throws -> HTTPResponse {
        let headers = try headerList(for: request)
        let reception = CurlReception(sizeLimit: request.sizeLimit)
        defer {
            set(.headers, pointer: nil)
            set(.noProgress, 1)
            curl.listFree(headers)
            withExtendedLifetime(reception) {}
        }

        setConnection(for: request)
        try setContent(of: request)
        set(.headers, pointer: headers)
        setCallbacks(to: reception)

        let result = try run(request, reception: reception)
        guard !reception.isTooLarge else { throw SyncError.tooLarge(answerTo: request) }
        guard result == 0 else {
            throw SyncError(curlCode: result, text: String(cString: curl.describeError(result)), request: request)
        }

        var status = 0
        _ = calkit_call_with_pointer(curl.getInfo, easy, Libcurl.responseCodeInfo, &status)
        return HTTPResponse(status: status, headers: reception.headers, body: reception.body)
    }

    /// Gives libcurl's result code.
    private func run(_ request: HTTPRequest, reception: CurlReception) throws -> Int32 {
        guard curl.multiAdd(multi, easy) == 0 else { throw Self.startFailure }
        defer { _ = curl.multiRemove(multi, easy) }

        while true {
            try Cancellation.check()

            var count: Int32 = 0
            guard curl.multiPerform(multi, &count) == 0 else { throw Self.startFailure }
            if let message = curl.multiReadMessage(multi, &count) {
                return calkit_result_of_message(message)
            }

            guard reception.silence < request.timeout else { throw SyncError.silence(after: request) }
            guard curl.multiPoll(multi, nil, 0, Self.pollMilliseconds, nil) == 0 else { throw Self.startFailure }
        }
    }

    // MARK: Options

    private func setConnection(for request: HTTPRequest) {
        set(.protocols, Libcurl.httpAndHTTPS)
        set(.noSignal, 1)
        set(.pathAsIs, 1)
        set(.suppressConnectHeaders, 1)
        // Without it, giving up waits for a name server that does not answer.
        set(.quickExit, 1)
        // Silence is timed here, so libcurl's own limit is put out of the way.
        set(.connectTimeoutMilliseconds, Int(Int32.max / 2))

        // A login may go to loopback unencrypted only because it stays on this machine.
        if request.url.isLoopback {
            set(.noProxy, "*")
        }
        if let file = request.certificateFile {
            set(.authorityFile, file)
            set(.authorityFolder, pointer: nil)
        }
        if let login = request.digestLogin {
            set(.loginSchemes, Libcurl.digestScheme)
            set(.user, login.user)
            set(.password, login.password)
        }
    }

    private func setContent(of request: HTTPRequest) throws(SyncError) {
        set(.url, request.url.absoluteString)
        // The empty list stands for all that libcurl can unpack.
        set(.acceptEncoding, "")
        set(.httpGet, 1)
        set(.noBody, request.method == "HEAD" ? 1 : 0)
        set(.method, request.method)
        guard !request.body.isEmpty else { return }

        _ = calkit_call_with_offset(curl.setOption, easy, Libcurl.Option.bodySize.rawValue, Int64(request.body.count))
        let code = calkit_call_with_pointer(curl.setOption, easy, Libcurl.Option.copiedBody.rawValue, request.body)
        guard code == 0 else { throw Self.startFailure }
    }

    private func headerList(for request: HTTPRequest) throws(SyncError) -> Libcurl.Handle? {
        let texts = [request.method] + request.headers.keys + request.headers.values
        guard texts.allSatisfy(\.isHeaderValue) else {
            throw SyncError(
                .invalidSetting, "a header for \(request.url.hostName) is empty or holds control characters")
        }

        // A name without a value turns off a header of libcurl's own.
        let lines = request.headers.map { "\($0.key): \($0.value)" }.sorted() + ["Expect:"]
        var list: Libcurl.Handle?
        for line in lines {
            guard let longer = curl.listAppend(list, line) else {
                curl.listFree(list)
                throw Self.startFailure
            }
            list = longer
        }
        return list
    }

    private func setCallbacks(to reception: CurlReception) {
        typealias Write = @convention(c) (UnsafeRawPointer?, Int, Int, UnsafeRawPointer) -> Int
        typealias Progress = @convention(c) (UnsafeRawPointer, Int64, Int64, Int64, Int64) -> Int32

        let takeBody: Write = { start, _, count, context in
            let isTaken = CurlReception.at(context).take(body: UnsafeRawBufferPointer(start: start, count: count))
            return isTaken ? count : 0
        }
        let takeHeader: Write = { start, _, count, context in
            let isTaken = CurlReception.at(context).take(header: UnsafeRawBufferPointer(start: start, count: count))
            return isTaken ? count : 0
        }
        let noteProgress: Progress = { context, _, received, _, sent in
            CurlReception.at(context).note(received: received, sent: sent) ? 0 : 1
        }

        set(.writeFunction, pointer: unsafeBitCast(takeBody, to: UnsafeRawPointer.self))
        set(.headerFunction, pointer: unsafeBitCast(takeHeader, to: UnsafeRawPointer.self))
        set(.progressFunction, pointer: unsafeBitCast(noteProgress, to: UnsafeRawPointer.self))
        for option in [Libcurl.Option.writeData, .headerData, .progressData] {
            set(option, pointer: Unmanaged.passUnretained(reception).toOpaque())
        }
        set(.noProgress, 0)
    }

    // An older libcurl refuses the newest options, and does well enough without them.
    private func set(_ option: Libcurl.Option, _ value: Int) {
        _ = calkit_call_with_long(curl.setOption, easy, option.rawValue, value)
    }

    private func set(_ option: Libcurl.Option, _ text: String) {
        text.withCString { set(option, pointer: $0) }
    }

    private func set(_ option: Libcurl.Option, pointer: UnsafeRawPointer?) {
        _ = calkit_call_with_pointer(curl.setOption, easy, option.rawValue, pointer)
    }
}
