import CalStore
import CalSupport

extension Synchronizer {
    private static let longestSecret: Int = 1 << 16

    /// Opens a stored remote. This asks for its password, but sends nothing yet.
    func account(of remote: RemoteRecord, options: SyncOptions) async throws -> any Account {
        let settings = try RemoteSettings(of: remote)
        guard let kind = Remote.Kind(rawValue: remote.kind) else { throw SyncError.damagedSettings }
        guard kind != .vdir else {
            return FolderAccount(
                root: remote.url, holdsVdirs: settings.holdsVdirs == true, mayBeGone: options.allowsEmpty)
        }

        let address = try Address(remote.url)
        let session = try await session(with: address, remote: remote.name, settings: settings)
        guard kind == .caldav else {
            return FeedAccount(address, calendarName: settings.calendarName, session: session, zones: store.zones)
        }

        guard let places = settings.places else { throw SyncError.damagedSettings }
        return CalDAVAccount(places: places, session: session)
    }

    func session(with address: Address, remote: String, settings: RemoteSettings) async throws -> HTTPSession {
        HTTPSession(
            origin: address.url, credential: try await credential(for: address, remote: remote, settings: settings),
            transport: transport, certificateFile: settings.certificateFile, allowsHTTP: settings.allowsHTTP,
            prefersDigest: settings.usesDigest, timeout: timeout, sleep: { try await Task.sleep(for: $0) },
            clock: store.clock)
    }

    private func credential(for address: Address, remote: String, settings: RemoteSettings) async throws -> Credential?
    {
        if let command = settings.tokenCommand {
            return .token(try await secret(from: command, called: "token"))
        }
        guard let user = settings.user else { return nil }
        if let command = settings.passwordCommand {
            return .password(user: user, try await secret(from: command, called: "password"))
        }

        guard let typed = try await password(PasswordRequest(remote: remote, user: user, host: address.host)) else {
            throw SyncError(
                .login,
                "\(user.quoted) needs a password; set $CAL_TOOL_PASSWORD, use a terminal, or connect with "
                    + "--password-command")
        }
        return .password(user: user, typed)
    }

    /// The first line that a command prints. No error quotes the command, which may hold the secret itself.
    private func secret(from command: String, called name: String) async throws -> String {
        let result: (status: Int32, bytes: [UInt8])
        do {
            result = try await Background.run { [environment] in
                try ShellCommand(command, isDetached: detachesCommands).output(
                    limit: Self.longestSecret, environment: environment)
            }
        } catch let error as CancellationError {
            throw error
        } catch {
            throw SyncError(.login, "the \(name) command cannot be run, or prints without end; try it in a shell")
        }

        guard result.status == 0 else {
            throw SyncError(.login, "the \(name) command has failed with status \(result.status); try it in a shell")
        }
        let line = result.bytes.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
        guard !line.isEmpty else { throw SyncError(.login, "the \(name) command prints nothing; try it in a shell") }
        return String(utf8: line)
    }
}
