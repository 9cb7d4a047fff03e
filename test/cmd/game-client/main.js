// Pings or joins a server with minecraft-protocol, which shares no code with the operator or the stand-in.
//
//   main.js ping COMMAND...          print the status as JSON
//   main.js join PLAYER COMMAND...   log in offline, wait to be in the world, and leave
//
// COMMAND carries each connection on its input and output, as nc does. The client opens none itself.
'use strict'

const { spawn } = require('node:child_process')
const { Duplex } = require('node:stream')
const minecraft = require('minecraft-protocol')
const minecraftData = require('minecraft-data')

const PATIENCE_MS = 45_000

function through ([program, ...args]) {
  return (client) => {
    const relay = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] })
    relay.on('error', (error) => client.emit('error', error))
    // Whatever the server sent before it closed the connection says more than a failed write.
    relay.stdin.on('error', () => {})
    const socket = new Duplex({
      read () {},
      write (data, _, done) { relay.stdin.write(data, () => done()) },
      final (done) { relay.stdin.end(() => done()) }
    })
    relay.stdout.on('data', (data) => socket.push(data)).on('end', () => socket.push(null))
    process.on('exit', () => relay.kill())
    client.setSocket(socket)
    process.nextTick(() => client.emit('connect'))
  }
}

async function ping (connect) {
  const status = await minecraft.ping({ connect })
  if (status.latency === undefined) throw new Error('the server sent its status, but no pong')
  return status
}

// The name comes first, since ViaVersion answers with the client's own protocol.
function versionOf ({ name, protocol }) {
  const own = minecraftData.versionsByMinecraftVersion.pc[name.match(/\d+(\.\d+)+/)?.[0]]?.version ?? protocol
  const candidates = (minecraftData.postNettyVersionsByProtocolVersion.pc[own] ?? []).map((entry) => entry.minecraftVersion)
  const version = candidates.find((candidate) => minecraftData(candidate)?.version.version === own)
  if (!version) {
    throw new Error(`minecraft-protocol cannot join ${name} (protocol ${protocol}): use Minecraft ${minecraft.defaultVersion} or older`)
  }
  return version
}

// plain gives the words of a text component.
function plain (component) {
  if (typeof component === 'string') return component
  return (component.text ?? component.translate ?? JSON.stringify(component)) + (component.extra ?? []).map(plain).join('')
}

async function join (connect, username) {
  const { version } = await ping(connect)
  const client = minecraft.createClient({ connect, username, auth: 'offline', version: versionOf(version) })
  return new Promise((resolve, reject) => {
    // A login is refused in JSON, and the later states in NBT.
    const refuse = ({ reason }) => reject(new Error(`${username} was refused: ${plain(typeof reason === 'string' ? JSON.parse(reason) : reason)}`))
    client.on('disconnect', refuse).on('kick_disconnect', refuse).on('error', reject)
    // The last packet may still be on its way through the parser.
    client.on('end', () => setImmediate(reject, new Error(`the connection closed in the ${client.state} state`)))
    client.once('login', () => client.once('keep_alive', () => resolve(`${username} joined ${version.name} as ${client.uuid}`)))
  })
}

async function main ([verb, ...args]) {
  if (verb === 'ping' && args.length > 0) return JSON.stringify(await ping(through(args)))
  if (verb === 'join' && args.length > 1) return join(through(args.slice(1)), args[0])
  throw new Error('usage: main.js ping COMMAND... | main.js join PLAYER COMMAND...')
}

function exit (stream, message, code) {
  stream.write(`${message}\n`, () => process.exit(code))
}

setTimeout(exit, PATIENCE_MS, process.stderr, `the server did not answer within ${PATIENCE_MS / 1000}s`, 1)
main(process.argv.slice(2)).then((result) => exit(process.stdout, result, 0), (error) => exit(process.stderr, error.message, 1))
