import CalSupport

/// The functions of expat that are used. They are part of its stable binary interface.
struct Expat: Sendable {
    typealias Parser = UnsafeMutableRawPointer
    typealias Context = UnsafeMutableRawPointer
    typealias Text = UnsafePointer<CChar>

    typealias StartHandler = @convention(c) (Context, Text, UnsafeRawPointer?) -> Void
    typealias EndHandler = @convention(c) (Context, Text) -> Void
    typealias TextHandler = @convention(c) (Context, UnsafePointer<UInt8>?, Int32) -> Void
    typealias NamespaceHandler = @convention(c) (Context, Text?, Text?) -> Void
    typealias DoctypeHandler = @convention(c) (Context, Text?, Text?, Text?, Int32) -> Void

    static let shared: Result<Expat, SyncError> = {
        guard let library = try? Expat() else {
            return .failure(SyncError(.missingLibrary, "CalDAV needs expat; install it (on Debian, libexpat1)"))
        }
        return .success(library)
    }()

    let create: @convention(c) @Sendable (Text?, CChar) -> Parser?
    let free: @convention(c) @Sendable (Parser) -> Void
    let setContext: @convention(c) @Sendable (Parser, Context) -> Void
    let setElementHandlers: @convention(c) @Sendable (Parser, StartHandler, EndHandler) -> Void
    let setTextHandler: @convention(c) @Sendable (Parser, TextHandler) -> Void
    let setNamespaceHandler: @convention(c) @Sendable (Parser, NamespaceHandler) -> Void
    let setDoctypeHandler: @convention(c) @Sendable (Parser, DoctypeHandler) -> Void
    let parse: @convention(c) @Sendable (Parser, UnsafeRawPointer?, Int32, Int32) -> Int32
    let stop: @convention(c) @Sendable (Parser, UInt8) -> Int32

    private init() throws(SharedLibrary.Missing) {
        let library = try SharedLibrary(anyOf: ["libexpat.so.1", "libexpat.1.dylib"])
        create = try library.function("XML_ParserCreateNS")
        free = try library.function("XML_ParserFree")
        setContext = try library.function("XML_SetUserData")
        setElementHandlers = try library.function("XML_SetElementHandler")
        setTextHandler = try library.function("XML_SetCharacterDataHandler")
        setNamespaceHandler = try library.function("XML_SetStartNamespaceDeclHandler")
        setDoctypeHandler = try library.function("XML_SetStartDoctypeDeclHandler")
        parse = try library.function("XML_Parse")
        stop = try library.function("XML_StopParser")
    }
}
