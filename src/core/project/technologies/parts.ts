// The part that a technology plays in a project, where its kind does not tell.
import type { Technology } from './technology';

/** A `minor` one is in many projects and defines none. */
export type Part = 'version' | 'framework' | 'data' | 'tests' | 'service' | 'library' | 'tool' | 'minor';

/** By their names in the catalogue. */
export const LISTED_PARTS = {
  framework: `Cobra|clap|Typer|Click|Commander.js|yargs|Ink|Ratatui|egui|chi|Gorilla Mux|MCP SDK|FastMCP|aiogram|
    python-telegram-bot|discord.py|discord.js|Telegraf|grammY|Pygame|Lit|Apollo Server|Babylon.js|PixiJS|WordPress|
    The Composable Architecture|Airflow|Apache Spark`,
  store: `PostgreSQL|MySQL|MariaDB|SQLite|SQL Server|Oracle Database|MongoDB|Supabase|Firestore|DynamoDB|Cosmos DB|Neon|Turso|
    Convex|Appwrite|PocketBase|Cassandra|ClickHouse|DuckDB|Neo4j|InfluxDB|TimescaleDB|BigQuery|Snowflake|H2|Redis|
    Valkey|Memcached|Elasticsearch|OpenSearch|Meilisearch|Typesense|Pinecone|Qdrant|ChromaDB|Weaviate|Milvus|
    pgvector|MinIO`,
  access: `Prisma|Drizzle ORM|TypeORM|Sequelize|Mongoose|Knex|Kysely|MikroORM|Dexie|localForage|SQLAlchemy|SQLModel|
    Tortoise ORM|Peewee|Spring Data JPA|Hibernate|MyBatis|jOOQ|Exposed|Room|SQLDelight|Entity Framework Core|Dapper|
    SQLx|Diesel|SeaORM|GORM|Ent|Eloquent|Doctrine|Active Record|AsyncStorage|Hive|Isar|Drift|sqflite|SwiftData|
    Core Data`,
  tests: `Jest|Vitest|Mocha|Jasmine|AVA|Karma|Playwright|Cypress|WebdriverIO|Detox|Cucumber|pytest|JUnit|TestNG|
    Kotest|xUnit|NUnit|MSTest|PHPUnit|Pest|RSpec|Minitest|Ginkgo`,
  library: 'Tailwind CSS|Bootstrap|Bulma|UnoCSS|Tokio',
  minor: `React DOM|React Redux|clsx|tailwind-merge|class-variance-authority|next-themes|Lucide|Heroicons|React Icons|
    Font Awesome|Sonner|React Hot Toast|React Toastify|Lodash|date-fns|Day.js|Moment.js|Luxon|dotenv|python-dotenv|
    Chalk|Morgan|Helmet|tqdm|PyYAML|Werkzeug|Loguru|structlog|Pydantic Settings|Lombok|SLF4J|Logback|Log4j|Timber|
    Spring Boot Test|Spring Boot Actuator|anyhow|thiserror|chrono|Testify|PostCSS|Autoprefixer|ts-node|tsx|nodemon|
    Husky|lint-staged|setuptools|Coverage.py|pytest-cov|pytest-asyncio|JaCoCo|psycopg|asyncpg|PyMongo|pgx|go-redis|
    ioredis|better-sqlite3|rusqlite`,
};

const namesIn = (list: string): string[] => list.split('|').map((name) => name.trim());

/** The usual main stores come first. */
export const STORES = namesIn(LISTED_PARTS.store);

const PARTS = new Map(
  Object.entries(LISTED_PARTS).flatMap(([part, list]) =>
    namesIn(list).map((name) => [name, (part === 'store' || part === 'access' ? 'data' : part) as Part]),
  ),
);

export function partOf({ name, kind }: Technology): Part {
  const usual = kind === 'language' || kind === 'runtime' ? 'version' : kind;
  return PARTS.get(name) ?? usual;
}
