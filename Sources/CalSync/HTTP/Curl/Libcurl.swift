import CalSupport

/// The functions and constants of libcurl that are used. They are part of its stable binary interface.
///
/// It is sendable because it holds only the addresses of functions.
struct Libcurl: @unchecked Sendable {
    typealias Handle = UnsafeMutableRawPointer

    /// The ten thousands tell the type of the value.
    enum Option: Int32 {
        case noProgress = 43
        case noBody = 44
        case httpGet = 80
        case noSignal = 99
        case loginSchemes = 107
        case connectTimeoutMilliseconds = 156
        case protocols = 181
        case pathAsIs = 234
        case suppressConnectHeaders = 265
        case quickExit = 322

        case writeData = 10_001
        case url = 10_002
        case headers = 10_023
        case headerData = 10_029
        case method = 10_036
        case progressData = 10_057
        case authorityFile = 10_065
        case authorityFolder = 10_097
        case acceptEncoding = 10_102
        case copiedBody = 10_165
        case user = 10_173
        case password = 10_174
        case noProxy = 10_177

        case writeFunction = 20_011
        case headerFunction = 20_079
        case progressFunction = 20_219
        case bodySize = 30_120
    }

    static let httpAndHTTPS: Int = 0b11
    static let digestScheme: Int = 0b10
    static let responseCodeInfo: Int32 = 0x20_0002

    static let shared: Result<Libcurl, SyncError> = {
        guard let library = try? Libcurl() else {
            return .failure(
                SyncError(.missingLibrary, "sync needs libcurl 7.66 or later; install it (on Debian, libcurl4)"))
        }
        return .success(library)
    }()

    /// These two are variadic, and are called through `CCurlCalls`.
    let setOption: UnsafeMutableRawPointer
    let getInfo: UnsafeMutableRawPointer

    let easyInit: @convention(c) () -> Handle?
    let easyReset: @convention(c) (Handle) -> Void
    let easyCleanup: @convention(c) (Handle) -> Void
    let describeError: @convention(c) (Int32) -> UnsafePointer<CChar>
    let multiInit: @convention(c) () -> Handle?
    let multiAdd: @convention(c) (Handle, Handle) -> Int32
    let multiRemove: @convention(c) (Handle, Handle) -> Int32
    let multiPerform: @convention(c) (Handle, UnsafeMutablePointer<Int32>) -> Int32
    let multiPoll: @convention(c) (Handle, Handle?, UInt32, Int32, UnsafeMutablePointer<Int32>?) -> Int32
    let multiReadMessage: @convention(c) (Handle, UnsafeMutablePointer<Int32>) -> UnsafeRawPointer?
    let multiCleanup: @convention(c) (Handle) -> Int32
    let listAppend: @convention(c) (Handle?, UnsafePointer<CChar>) -> Handle?
    let listFree: @convention(c) (Handle?) -> Void

    private init() throws(SharedLibrary.Missing) {
        let library = try SharedLibrary(anyOf: ["libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"])
        setOption = try library.address(of: "curl_easy_setopt")
        getInfo = try library.address(of: "curl_easy_getinfo")
        easyInit = try library.function("curl_easy_init")
        easyReset = try library.function("curl_easy_reset")
        easyCleanup = try library.function("curl_easy_cleanup")
        describeError = try library.function("curl_easy_strerror")
        multiInit = try library.function("curl_multi_init")
        multiAdd = try library.function("curl_multi_add_handle")
        multiRemove = try library.function("curl_multi_remove_handle")
        multiPerform = try library.function("curl_multi_perform")
        multiPoll = try library.function("curl_multi_poll")
        multiReadMessage = try library.function("curl_multi_info_read")
        multiCleanup = try library.function("curl_multi_cleanup")
        listAppend = try library.function("curl_slist_append")
        listFree = try library.function("curl_slist_free_all")

        let globalInit: @convention(c) (Int) -> Int32 = try library.function("curl_global_init")
        let everything = 0b11
        guard globalInit(everything) == 0 else { throw SharedLibrary.Missing() }
    }
}
