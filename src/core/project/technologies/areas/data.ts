import { library, service, tool } from '../entry';

export const DATA = [
  service(
    'PostgreSQL|Postgres',
    'image:postgres,bitnami/postgresql,postgis/postgis,pgvector/pgvector npm:pg,postgres,pg-promise,@vercel/postgres python:psycopg*,asyncpg go:github.com/lib/pq,github.com/jackc/pgx,gorm.io/driver/postgres cargo:postgres,tokio-postgres maven:org.postgresql:* nuget:Npgsql* ruby:pg',
    {
      version: 'image:postgres,bitnami/postgresql',
      words: 'postgresql|postgres://|pgsql',
      broughtBy: 'Supabase|Neon|TimescaleDB|pgvector|PostGIS',
    },
  ),
  service(
    'MySQL',
    'image:mysql npm:mysql,mysql2 python:pymysql,mysqlclient,mysql-connector-python,aiomysql go:github.com/go-sql-driver/mysql,gorm.io/driver/mysql maven:com.mysql:*,mysql:* nuget:MySql*,Pomelo.EntityFrameworkCore.MySql ruby:mysql2',
    { broughtBy: 'MariaDB|WordPress' },
  ),
  service('MariaDB', 'image:mariadb npm:mariadb python:mariadb maven:org.mariadb*'),
  service(
    'SQLite|SQLite3',
    'npm:sqlite3,sqlite,better-sqlite3,sql.js,expo-sqlite,@libsql/* python:aiosqlite go:github.com/mattn/go-sqlite3,modernc.org/sqlite,gorm.io/driver/sqlite cargo:rusqlite maven:org.xerial:sqlite-jdbc nuget:Microsoft.Data.Sqlite*,Microsoft.EntityFrameworkCore.Sqlite ruby:sqlite3',
    { markers: '*.sqlite *.sqlite3', broughtBy: 'Room|sqflite|Drift|SQLDelight|Django|Core Data|PocketBase' },
  ),
  service(
    'SQL Server|Microsoft SQL Server|MSSQL',
    'image:mssql/server npm:mssql,tedious python:pymssql maven:com.microsoft.sqlserver:* nuget:Microsoft.Data.SqlClient,System.Data.SqlClient,Microsoft.EntityFrameworkCore.SqlServer',
  ),
  service(
    'Oracle Database',
    'npm:oracledb python:oracledb,cx-oracle maven:com.oracle.database* nuget:Oracle.*',
  ),
  service('H2?|H2 Database', 'maven:com.h2database:h2'),
  service(
    'MongoDB|Mongo',
    'image:mongo npm:mongodb python:pymongo,motor go:go.mongodb.org/mongo-driver cargo:mongodb maven:org.mongodb:*,org.springframework.boot:spring-boot-starter-data-mongodb* nuget:MongoDB.*',
    { broughtBy: 'Mongoose|PyMongo' },
  ),
  service(
    'Redis',
    'image:redis,redis/*,bitnami/redis npm:redis,ioredis,@upstash/redis python:redis,aioredis,django-redis go:github.com/redis/go-redis,github.com/go-redis/redis cargo:redis maven:redis.clients:jedis,io.lettuce:*,org.redisson:*,org.springframework.boot:spring-boot-starter-data-redis* nuget:StackExchange.Redis composer:predis/predis ruby:redis',
    { broughtBy: 'BullMQ|Sidekiq|Valkey|Laravel Horizon' },
  ),
  service('Valkey', 'image:valkey/valkey python:valkey'),
  service('Memcached', 'image:memcached npm:memcached python:pymemcache ruby:dalli'),
  service(
    'Elasticsearch',
    'image:elasticsearch,elasticsearch/elasticsearch npm:@elastic/elasticsearch python:elasticsearch go:github.com/elastic/go-elasticsearch maven:co.elastic.clients:*',
    { version: 'image:elasticsearch,elasticsearch/elasticsearch' },
  ),
  service('OpenSearch', 'image:opensearchproject/opensearch npm:@opensearch-project/* python:opensearch-py'),
  service('Meilisearch', 'image:getmeili/meilisearch npm:meilisearch python:meilisearch'),
  service('Typesense', 'image:typesense/typesense npm:typesense python:typesense'),
  service('Algolia', 'npm:algoliasearch,@algolia/* python:algoliasearch'),
  service('Cassandra|Apache Cassandra', 'image:cassandra npm:cassandra-driver python:cassandra-driver'),
  service('ClickHouse', 'image:clickhouse/clickhouse-server npm:@clickhouse/* python:clickhouse-*'),
  service('DuckDB', 'npm:duckdb,@duckdb/* python:duckdb cargo:duckdb'),
  service('Neo4j', 'image:neo4j npm:neo4j-driver python:neo4j maven:org.neo4j*'),
  service('InfluxDB', 'image:influxdb npm:@influxdata/* python:influxdb*'),
  service('TimescaleDB', 'image:timescale/*'),
  service('PostGIS', 'image:postgis/postgis python:geoalchemy2', { version: '' }),
  service(
    'DynamoDB|Amazon DynamoDB',
    'image:amazon/dynamodb-local npm:@aws-sdk/client-dynamodb,@aws-sdk/lib-dynamodb',
    { version: '' },
  ),
  service(
    'Supabase',
    'npm:@supabase/*,supabase,@nuxtjs/supabase python:supabase pub:supabase* swift:supabase-swift',
    { markers: 'supabase/config.toml' },
  ),
  service(
    'Firebase',
    'npm:firebase,firebase-*,@react-native-firebase/*,@angular/fire python:firebase-admin pub:firebase_* maven:com.google.firebase:* swift:firebase*',
    { markers: 'firebase.json .firebaserc' },
  ),
  service(
    'Firestore|Cloud Firestore',
    'npm:@google-cloud/firestore python:google-cloud-firestore pub:cloud_firestore',
    { markers: 'firestore.rules', broughtBy: 'Firebase' },
  ),
  service('Cosmos DB|Azure Cosmos DB', 'nuget:Microsoft.Azure.Cosmos npm:@azure/cosmos python:azure-cosmos'),
  service('Neon?', 'npm:@neondatabase/*'),
  service('Turso', 'npm:@libsql/*,@tursodatabase/*'),
  service('Convex?', 'npm:convex'),
  service('Appwrite', 'npm:appwrite,node-appwrite python:appwrite pub:appwrite'),
  service('PocketBase', 'npm:pocketbase go:github.com/pocketbase/pocketbase pub:pocketbase'),
  service(
    'Kafka|Apache Kafka',
    'image:apache/kafka,bitnami/kafka,confluentinc/cp-kafka npm:kafkajs python:kafka-python,confluent-kafka,aiokafka go:github.com/segmentio/kafka-go,github.com/IBM/sarama cargo:rdkafka maven:org.apache.kafka:*,org.springframework.kafka:* nuget:Confluent.Kafka',
    { version: 'image:apache/kafka,bitnami/kafka' },
  ),
  service(
    'RabbitMQ',
    'image:rabbitmq npm:amqplib python:pika,aio-pika go:github.com/rabbitmq/amqp091-go maven:com.rabbitmq:*,org.springframework.boot:spring-boot-starter-amqp nuget:RabbitMQ.Client',
    { words: 'amqp://' },
  ),
  service('NATS', 'image:nats npm:nats,@nats-io/* python:nats-py go:github.com/nats-io/*'),
  service('Mosquitto', 'image:eclipse-mosquitto', { markers: 'mosquitto.conf' }),
  service(
    'MinIO',
    'image:minio/minio npm:minio python:minio go:github.com/minio/minio-go maven:io.minio:minio',
  ),
  service('Amazon S3|AWS S3|S3?', 'npm:@aws-sdk/client-s3 ruby:aws-sdk-s3 nuget:AWSSDK.S3'),
  service('BigQuery', 'npm:@google-cloud/bigquery python:google-cloud-bigquery,dbt-bigquery'),
  service('Snowflake?', 'npm:snowflake-sdk python:snowflake-*,dbt-snowflake'),
  service('Airflow|Apache Airflow', 'image:apache/airflow python:apache-airflow*', {
    version: 'image:apache/airflow python:apache-airflow',
  }),
  service('Temporal?', 'image:temporalio/* npm:@temporalio/* python:temporalio go:go.temporal.io/sdk'),
  service('Apache Spark|Spark?|PySpark', 'python:pyspark maven:org.apache.spark:*', {
    version: 'python:pyspark',
  }),
  tool('dbt', 'python:dbt-core,dbt-*', { markers: 'dbt_project.yml' }),
  library(
    'GraphQL',
    'npm:graphql,graphql-*,@apollo/*,urql python:graphene*,strawberry-graphql,ariadne,gql cargo:async-graphql ruby:graphql pub:graphql* nuget:HotChocolate*',
    { version: '', markers: '*.graphql *.gql *.graphqls', broughtBy: 'gqlgen|Gatsby' },
  ),
  library(
    'gRPC',
    'npm:@grpc/* python:grpcio* go:google.golang.org/grpc cargo:tonic maven:io.grpc:* nuget:Grpc.* ruby:grpc pub:grpc',
    { version: '', markers: '*.proto' },
  ),
  library(
    'Protocol Buffers|Protobuf',
    'npm:protobufjs,google-protobuf,@bufbuild/* python:protobuf go:google.golang.org/protobuf cargo:prost maven:com.google.protobuf*',
    { version: '', markers: '*.proto', broughtBy: 'gRPC' },
  ),
];
