import CalSupport
import Foundation
import Synchronization

/// A remote that has answered, and is not saved yet.
struct FoundRemote {
    let kind: Remote.Kind
    let url: String
    var settings: RemoteSettings
    let account: any Account
    let calendars: [RemoteCalendar]
    var skippedFeeds: [String] = []
}

// Following an address to its calendars. Nothing here changes the store.
extension Synchronizer {
    func findFolder(at path: String, settings: RemoteSettings) throws -> FoundRemote {
        guard FileSystem.kind(of: path) == .folder else {
            throw SyncError(.unreachable, "there is no folder \(path)", remedy: .checkFolderPath)
        }

        let folder = try FolderAccount.found(at: path, encoding: settings.encoding)
        var settings = settings
        settings.holdsVdirs = folder.holdsVdirs
        return FoundRemote(
            kind: .vdir, url: folder.root, settings: settings, account: folder,
            calendars: try folder.calendars(syncTokens: [:]))
    }

    func findFeed(at address: Address, named name: String, settings: RemoteSettings) async throws -> FoundRemote {
        let session = try await session(with: address, remote: name, settings: settings)
        progress(.asking(remote: name))
        let account = FeedAccount(address, settings: settings, session: session, zones: store.zones)
        let calendars = try await account.calendars(syncTokens: [:])

        var settings = settings
        settings.usesDigest = session.usesDigest
        return FoundRemote(
            kind: .feed, url: address.url.absoluteString, settings: settings, account: account, calendars: calendars)
    }

    /// For a mail address it tries each server that the DNS names, and as the user first all of the address and then
    /// the part before the `@` (RFC 6764).
    func findAccount(at address: Address, named name: String, settings: RemoteSettings) async throws -> FoundRemote {
        guard address.isMailAddress, let mailbox = address.user else {
            return try await findServer(at: address, named: name, settings: settings)
        }

        progress(.asking(remote: name))
        let records = try await Background.run { resolver("_caldavs._tcp.\(address.host)") }
        let servers = try records.addresses(of: address.host)
        let takesPassword = settings.tokenCommand == nil && settings.tokenFile == nil
        var users =
            (settings.user == mailbox && takesPassword ? ["\(mailbox)@\(address.host)", mailbox] : [settings.user])[...]

        let askingOnce = rememberingPasswords()
        var untried = servers[...]
        while true {
            var settings = settings
            settings.user = users[users.startIndex]
            do {
                return try await askingOnce.findServer(at: untried[untried.startIndex], named: name, settings: settings)
            } catch let error as SyncError where error.kind == .login && error.remedy == nil && users.count > 1 {
                users.removeFirst()
            } catch let error as SyncError where error.kind == .unreachable && untried.count > 1 {
                untried.removeFirst()
            }
        }
    }

    /// The same, but it asks for each remote's password only once, and keeps it in memory.
    func rememberingPasswords() -> Synchronizer {
        final class Passwords: Sendable {
            let byRemote = Mutex<[String: String]>([:])
        }

        var synchronizer = self
        synchronizer.password = { [password, known = Passwords()] request in
            let key = "\(request.remote)\n\(request.host)"
            if let answer = known.byRemote.withLock({ $0[key] }) {
                return answer
            }
            let answer = try await password(request)
            known.byRemote.withLock { $0[key] = answer }
            return answer
        }
        return synchronizer
    }

    private func findServer(at address: Address, named name: String, settings: RemoteSettings) async throws
        -> FoundRemote
    {
        let session = try await session(with: address, remote: name, settings: settings)
        progress(.asking(remote: name))

        var settings = settings
        let places = try await CalDAVPlaces.discover(from: address.url, session: session)
        settings.scheduling = try await Scheduling.discover(at: places, session: session)
        settings.knowsScheduling = true

        let feeds = Mutex<[String]>([])
        let account = CalDAVAccount(places: places, session: session, scheduling: settings.scheduling) { name in
            feeds.withLock { $0.append(name) }
        }
        let calendars = try await account.calendars(syncTokens: [:])
        settings.places = places
        settings.usesDigest = session.usesDigest
        return FoundRemote(
            kind: .caldav, url: address.url.absoluteString, settings: settings, account: account, calendars: calendars,
            skippedFeeds: feeds.withLock { $0 })
    }
}
