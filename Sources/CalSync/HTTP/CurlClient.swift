import CCurl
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
    private static let startFailure = SyncError(
        .unreachable, "libcurl cannot start a request; allow more memory and open files")

    private let curl: Libcurl
    private let easy: UnsafeMutableRawPointer
    private let multi: UnsafeMutableRawPointer
    /// What the handle has answered a challenge for.
    private var digestScope: DigestScope?

    init() throws(SyncError) {
        guard let curl = Libcurl.shared else {
            throw SyncError(.missingLibrary, "sync needs libcurl 7.84 or later; install it (on Debian, libcurl4)")
        }
        guard let easy = curl.easy_init() else { throw Self.startFailure }
        guard let multi = curl.multi_init() else {
            curl.easy_cleanup(easy)
            throw Self.startFailure
        }

        self.curl = curl
        self.easy = easy
        self.multi = multi
    }

    deinit {
        curl.easy_cleanup(easy)
        _ = curl.multi_cleanup(multi)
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

        curl.easy_reset(easy)
        let response = try exchange(request)
        if response.status != 401 {
            digestScope = scope
        }
        return response
    }

    private func exchange(_ request: HTTPRequest) throws -> HTTPResponse {
        let headers = try headerList(for: request)
        let receiver = CurlReceiver(sizeLimit: request.sizeLimit)
        defer {
            set(CURLOPT_HTTPHEADER, nil)
            set(CURLOPT_NOPROGRESS, 1)
            curl.slist_free_all(headers)
            withExtendedLifetime(receiver) {}
        }

        setConnection(for: request)
        try setContent(of: request)
        set(CURLOPT_HTTPHEADER, headers)
        setCallbacks(to: receiver)

        let result = try run(request, receiver: receiver)
        guard !receiver.isTooLarge else { throw SyncError.tooLarge(answerTo: request) }
        guard result == CURLE_OK else { throw SyncError(result, from: curl, request: request) }
        return HTTPResponse(status: calkit_curl_status(curl, easy), headers: responseHeaders(), body: receiver.body)
    }

    private func run(_ request: HTTPRequest, receiver: CurlReceiver) throws -> CURLcode {
        guard curl.multi_add_handle(multi, easy) == CURLM_OK else { throw Self.startFailure }
        defer { _ = curl.multi_remove_handle(multi, easy) }

        while true {
            try Cancellation.check()

            var count: Int32 = 0
            guard curl.multi_perform(multi, &count) == CURLM_OK else { throw Self.startFailure }
            if let message = curl.multi_info_read(multi, &count) {
                return message.pointee.data.result
            }

            guard receiver.silence < request.timeout else { throw SyncError.silence(after: request) }
            let status = curl.multi_poll(multi, nil, 0, Self.pollMilliseconds, nil)
            guard status == CURLM_OK else { throw Self.startFailure }
        }
    }

    /// Those of the last response, and not of an interim answer or a Digest challenge before it.
    private func responseHeaders() -> [String: String] {
        var fields: [(String, String)] = []
        var header: UnsafeMutablePointer<curl_header>?
        while let next = curl.easy_nextheader(easy, UInt32(CURLH_HEADER), -1, header) {
            fields.append((String(cString: next.pointee.name).lowercased(), String(cString: next.pointee.value)))
            header = next
        }
        return Dictionary(fields) { $0 == $1 ? $0 : "\($0), \($1)" }
    }

    // MARK: Options

    private func setConnection(for request: HTTPRequest) {
        set(CURLOPT_PROTOCOLS, Int(CURLPROTO_HTTP | CURLPROTO_HTTPS))
        set(CURLOPT_NOSIGNAL, 1)
        set(CURLOPT_PATH_AS_IS, 1)
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
        // Without it, giving up waits for a name server that does not answer.
        set(CURLOPT_QUICK_EXIT, 1)
        // Silence is timed here, so libcurl's own limit is put out of the way.
        set(CURLOPT_CONNECTTIMEOUT_MS, Int(Int32.max / 2))

        // A login may go to loopback unencrypted only because it stays on this machine.
        if request.url.isLoopback {
            set(CURLOPT_NOPROXY, "*")
        }
        if let file = request.certificateFile {
            set(CURLOPT_CAINFO, file)
            set(CURLOPT_CAPATH, nil)
        }
        if let login = request.digestLogin {
            set(CURLOPT_HTTPAUTH, CALKIT_CURLAUTH_DIGEST)
            set(CURLOPT_USERNAME, login.user)
            set(CURLOPT_PASSWORD, login.password)
        }
    }

    private func setContent(of request: HTTPRequest) throws(SyncError) {
        set(CURLOPT_URL, request.url.absoluteString)
        // The empty list stands for all that libcurl can unpack.
        set(CURLOPT_ACCEPT_ENCODING, "")
        set(CURLOPT_HTTPGET, 1)
        set(CURLOPT_NOBODY, request.method == "HEAD" ? 1 : 0)
        set(CURLOPT_CUSTOMREQUEST, request.method)
        guard !request.body.isEmpty else { return }

        calkit_curl_set_offset(curl, easy, CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(request.body.count))
        let code = calkit_curl_set_pointer(curl, easy, CURLOPT_COPYPOSTFIELDS, request.body)
        guard code == CURLE_OK else { throw Self.startFailure }
    }

    private func headerList(for request: HTTPRequest) throws(SyncError) -> UnsafeMutablePointer<curl_slist>? {
        let texts = [request.method] + request.headers.keys + request.headers.values
        guard texts.allSatisfy(\.isHeaderValue) else {
            throw SyncError(
                .invalidSetting, "a header for \(request.url.hostName) is empty or holds control characters")
        }

        // A name without a value turns off a header of libcurl's own.
        let lines = request.headers.map { "\($0.key): \($0.value)" }.sorted() + ["Expect:"]
        var list: UnsafeMutablePointer<curl_slist>?
        for line in lines {
            guard let longer = curl.slist_append(list, line) else {
                curl.slist_free_all(list)
                throw Self.startFailure
            }
            list = longer
        }
        return list
    }

    private func setCallbacks(to receiver: CurlReceiver) {
        calkit_curl_set_writer(curl, easy, CURLOPT_WRITEFUNCTION) { start, _, count, context in
            let chunk = UnsafeRawBufferPointer(start: start, count: count)
            return CurlReceiver.at(context)?.take(body: chunk) == true ? count : 0
        }
        calkit_curl_set_writer(curl, easy, CURLOPT_HEADERFUNCTION) { _, _, count, context in
            CurlReceiver.at(context)?.countHeader(length: count) == true ? count : 0
        }
        calkit_curl_set_progress(curl, easy, CURLOPT_XFERINFOFUNCTION) { context, _, received, _, sent in
            CurlReceiver.at(context)?.noteProgress(received: received, sent: sent) == true ? 0 : 1
        }

        for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
            set(option, Unmanaged.passUnretained(receiver).toOpaque())
        }
        set(CURLOPT_NOPROGRESS, 0)
    }

    // An older libcurl refuses the newest options, and does well enough without them.
    private func set(_ option: CURLoption, _ value: Int) {
        calkit_curl_set_long(curl, easy, option, value)
    }

    private func set(_ option: CURLoption, _ value: UnsafeRawPointer?) {
        calkit_curl_set_pointer(curl, easy, option, value)
    }
}

/// Collects an answer from libcurl's callbacks. Each of them returns whether the transfer may go on.
private final class CurlReceiver {
    private static let maxHeaderBytes = 1 << 20
    /// libcurl takes quadratic time to list them.
    private static let maxHeaders = 2000

    private(set) var body: [UInt8] = []
    private(set) var isTooLarge = false

    private let sizeLimit: Int
    private var headerBytes = 0
    private var headerCount = 0
    private var traffic: curl_off_t = 0
    private var lastActivity = SuspendingClock.now

    init(sizeLimit: Int) {
        self.sizeLimit = sizeLimit
    }

    static func at(_ context: UnsafeMutableRawPointer?) -> CurlReceiver? {
        context.map { Unmanaged<CurlReceiver>.fromOpaque($0).takeUnretainedValue() }
    }

    var silence: Duration { lastActivity.duration(to: .now) }

    func take(body chunk: UnsafeRawBufferPointer) -> Bool {
        let count = body.count + chunk.count
        guard count <= sizeLimit else { return refuse() }

        if count > body.capacity {
            let capacity = min(2 * count, sizeLimit)
            guard Memory.hasRoom(for: capacity) else { return refuse() }
            body.reserveCapacity(capacity)
        }
        body += chunk
        return true
    }

    func countHeader(length: Int) -> Bool {
        lastActivity = .now
        headerBytes += length
        headerCount += 1
        guard headerBytes <= Self.maxHeaderBytes, headerCount <= Self.maxHeaders else { return refuse() }
        return true
    }

    /// The bytes on the wire count too, since a packed stream can go on without unpacking to anything.
    func noteProgress(received: curl_off_t, sent: curl_off_t) -> Bool {
        if received &+ sent != traffic {
            traffic = received &+ sent
            lastActivity = .now
        }

        guard received - curl_off_t(Self.maxHeaderBytes) <= sizeLimit else { return refuse() }
        return true
    }

    private func refuse() -> Bool {
        isTooLarge = true
        return false
    }
}
